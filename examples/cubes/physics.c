/* A part that owns an ODE body and its shapes, and the simulation that they are in. */
#include "game.h"

enum { MOST_CONTACTS = 4, WALLS = 6 };

/* Puts the body where the entity is. */
static void push_to_body(const CubesPhysics *physics, const CubesCommon *common)
{
    if (physics->hollow)
        return;
    dGeomSetPosition(physics->geoms[0], common->pos.x, common->pos.y, common->pos.z);
    dGeomSetQuaternion(physics->geoms[0], (dQuaternion){common->rot.w, common->rot.x, common->rot.y, common->rot.z});
    if (!physics->body)
        return;
    dBodySetLinearVel(physics->body, common->velocity.x, common->velocity.y, common->velocity.z);
    dBodySetAngularVel(physics->body, physics->spin.x, physics->spin.y, physics->spin.z);
    dBodyEnable(physics->body);
}

static void make_walls(CubesPhysics *physics, const CubesCommon *common)
{
    const dReal middle[] = {common->pos.x, common->pos.y, common->pos.z};
    for (int wall = 0; wall < WALLS; wall++) {
        dReal inward[3] = {0};
        inward[wall / 2] = wall % 2 ? -1 : 1;
        physics->geoms[wall] =
            dCreatePlane(NULL, inward[0], inward[1], inward[2], inward[wall / 2] * middle[wall / 2] - common->scale);
    }
}

bool cubes_physics_on_create(CubesPhysics *physics, const CubesSelf *self)
{
    if (physics->hollow) {
        make_walls(physics, self->common);
        return true;
    }
    dReal side = 2 * self->common->scale;
    physics->geoms[0] = dCreateBox(NULL, side, side, side);
    if (physics->mass > 0) {
        dMass mass;
        dMassSetBoxTotal(&mass, physics->mass, side, side, side);
        physics->body = dBodyCreate(cubes_globals(self->world)->dynamics);
        dBodySetMass(physics->body, &mass);
        dBodyDisable(physics->body);
        dGeomSetBody(physics->geoms[0], physics->body);
    }
    return true;
}

void cubes_physics_on_destroy(CubesPhysics *physics, const CubesSelf *self)
{
    (void)self;
    for (int i = 0; i < WALLS && physics->geoms[i]; i++)
        dGeomDestroy(physics->geoms[i]);
    if (physics->body)
        dBodyDestroy(physics->body);
}

void cubes_physics_on_activate(CubesPhysics *physics, const CubesSelf *self)
{
    push_to_body(physics, self->common);
    for (int i = 0; i < WALLS && physics->geoms[i]; i++) {
        dGeomSetCategoryBits(physics->geoms[i], physics->group);
        dGeomSetCollideBits(physics->geoms[i], physics->collides_with);
        dSpaceAdd(cubes_globals(self->world)->space, physics->geoms[i]);
    }
}

void cubes_physics_on_deactivate(CubesPhysics *physics, const CubesSelf *self)
{
    for (int i = 0; i < WALLS && physics->geoms[i]; i++)
        dSpaceRemove(cubes_globals(self->world)->space, physics->geoms[i]);
    if (physics->body)
        dBodyDisable(physics->body);
}

static CubesVec3 vector_of(const dReal *v)
{
    return (CubesVec3){(float)v[0], (float)v[1], (float)v[2]};
}

void cubes_physics_on_update(CubesPhysics *physics, const CubesSelf *self, float dt)
{
    (void)dt;
    if (!physics->body)
        return;
    const dReal *rot = dBodyGetQuaternion(physics->body);
    self->common->rot = (CubesQuat){(float)rot[1], (float)rot[2], (float)rot[3], (float)rot[0]};
    self->common->pos = vector_of(dBodyGetPosition(physics->body));
    self->common->velocity = vector_of(dBodyGetLinearVel(physics->body));
    physics->spin = vector_of(dBodyGetAngularVel(physics->body));
}

/* `home` is declared first, so it has already moved the entity. */
void cubes_physics_on_place(CubesPhysics *physics, const CubesSelf *self, CubesVec3 pos)
{
    (void)pos;
    push_to_body(physics, self->common);
}

void cubes_physics_on_reset(CubesPhysics *physics, const CubesSelf *self)
{
    physics->spin = (CubesVec3){0, 0, 0};
    push_to_body(physics, self->common);
}

static void on_near(void *user, dGeomID a, dGeomID b)
{
    const CubesGlobals *globals = user;
    if (!dGeomGetBody(a) && !dGeomGetBody(b))
        return;
    dContactGeom points[MOST_CONTACTS];
    int count = dCollide(a, b, MOST_CONTACTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        dContact contact = {.geom = points[i]};
        contact.surface =
            (dSurfaceParameters){.mode = dContactApprox1 | dContactBounce, .mu = 0.5, .bounce = 0.2, .bounce_vel = 1.5};
        dJointAttach(dJointCreateContact(globals->dynamics, globals->contacts, &contact), dGeomGetBody(a),
                     dGeomGetBody(b));
    }
}

void physics_step(HasaWorld *world, float dt)
{
    CubesGlobals *globals = cubes_globals(world);
    dSpaceCollide(globals->space, globals, on_near);
    dWorldQuickStep(globals->dynamics, dt);
    dJointGroupEmpty(globals->contacts);
}

void physics_open(CubesGlobals *globals)
{
    dInitODE();
    dRandSetSeed(globals->seed);
    globals->dynamics = dWorldCreate();
    globals->space = dSimpleSpaceCreate(NULL);
    globals->contacts = dJointGroupCreate(0);
    dWorldSetGravity(globals->dynamics, 0, -9.8, 0);
    dWorldSetContactSurfaceLayer(globals->dynamics, 0.005);
    dWorldSetContactMaxCorrectingVel(globals->dynamics, 4);
    dWorldSetDamping(globals->dynamics, 0.001, 0.01);
}

void physics_close(CubesGlobals globals)
{
    dJointGroupDestroy(globals.contacts);
    dSpaceDestroy(globals.space);
    dWorldDestroy(globals.dynamics);
    dCloseODE();
}

float box_size(const HasaWorld *world)
{
    CubesBoundingBoxIter box = cubes_bounding_box_iter(world);
    return cubes_bounding_box_next(&box) ? box.common->scale : 0;
}
