/* A part that owns ODE shapes, and the simulation that they are in.
 *
 * ODE's result depends on the order in which its bodies were made, which a restore changes. So that a restored frame
 * plays the same, the fields hold all the state, and each step makes its bodies from them. */
#include "game.h"

enum { MOST_CONTACTS = 4, WALLS = 6 };

static void place_walls(const CubesPhysics *physics, const CubesCommon *common)
{
    const dReal middle[] = {common->pos.x, common->pos.y, common->pos.z};
    for (int wall = 0; wall < WALLS; wall++) {
        dReal inward[3] = {0};
        inward[wall / 2] = wall % 2 ? -1 : 1;
        dGeomPlaneSetParams(physics->geoms[wall], inward[0], inward[1], inward[2],
                            inward[wall / 2] * middle[wall / 2] - common->scale);
    }
}

bool cubes_physics_on_create(CubesPhysics *physics, const CubesSelf *self)
{
    const CubesPhysicsProps *props = cubes_physics_props(self);
    dReal side = 2 * self->common->scale;
    for (int i = 0; i < (props->hollow ? WALLS : 1); i++) {
        physics->geoms[i] = props->hollow ? dCreatePlane(NULL, 0, 1, 0, 0) : dCreateBox(NULL, side, side, side);
        dGeomSetCategoryBits(physics->geoms[i], props->group);
        dGeomSetCollideBits(physics->geoms[i], props->collides_with);
    }
    return true;
}

void cubes_physics_on_destroy(CubesPhysics *physics, const CubesSelf *self)
{
    (void)self;
    for (int i = 0; i < WALLS && physics->geoms[i]; i++)
        dGeomDestroy(physics->geoms[i]);
}

void cubes_physics_on_place(CubesPhysics *physics, const CubesSelf *self, CubesVec3 pos)
{
    (void)pos;
    cubes_physics_on_reset(physics, self);
}

void cubes_physics_on_reset(CubesPhysics *physics, const CubesSelf *self)
{
    (void)self;
    physics->spin = (CubesVec3){0, 0, 0};
}

static dBodyID make_body(dWorldID dynamics, const CubesPhysics *physics, const CubesCommon *common, float weight)
{
    dBodyID body = dBodyCreate(dynamics);
    dMass mass;
    dMassSetBoxTotal(&mass, weight, 2 * common->scale, 2 * common->scale, 2 * common->scale);
    dBodySetMass(body, &mass);
    dBodySetLinearVel(body, common->velocity.x, common->velocity.y, common->velocity.z);
    dBodySetAngularVel(body, physics->spin.x, physics->spin.y, physics->spin.z);
    dBodyAddForce(body, physics->push.x * weight, physics->push.y * weight, physics->push.z * weight);
    return body;
}

static void enter_simulation(const CubesGlobals *globals, const CubesPhysics *physics, const CubesPhysicsProps *props,
                             const CubesCommon *common)
{
    if (props->hollow) {
        place_walls(physics, common);
    } else {
        if (props->mass > 0)
            dGeomSetBody(physics->geoms[0], make_body(globals->dynamics, physics, common, props->mass));
        dGeomSetPosition(physics->geoms[0], common->pos.x, common->pos.y, common->pos.z);
        dGeomSetQuaternion(physics->geoms[0],
                           (dQuaternion){common->rot.w, common->rot.x, common->rot.y, common->rot.z});
    }
    for (int i = 0; i < WALLS && physics->geoms[i]; i++)
        dSpaceAdd(globals->space, physics->geoms[i]);
}

static CubesVec3 vector_of(const dReal *v)
{
    return (CubesVec3){(float)v[0], (float)v[1], (float)v[2]};
}

static void leave_simulation(const CubesGlobals *globals, CubesPhysics *physics, CubesCommon *common)
{
    for (int i = 0; i < WALLS && physics->geoms[i]; i++)
        dSpaceRemove(globals->space, physics->geoms[i]);
    dBodyID body = dGeomGetBody(physics->geoms[0]);
    if (!body)
        return;
    const dReal *rot = dBodyGetQuaternion(body);
    common->rot = (CubesQuat){(float)rot[1], (float)rot[2], (float)rot[3], (float)rot[0]};
    common->pos = vector_of(dBodyGetPosition(body));
    common->velocity = vector_of(dBodyGetLinearVel(body));
    physics->spin = vector_of(dBodyGetAngularVel(body));
    physics->push = (CubesVec3){0, 0, 0};
    dBodyDestroy(body);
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
    for (CubesPhysicsIter it = cubes_physics_iter(world); cubes_physics_next(&it);)
        enter_simulation(globals, it.physics, it.physics_props, it.common);
    dRandSetSeed(globals->frame);
    dSpaceCollide(globals->space, globals, on_near);
    dWorldQuickStep(globals->dynamics, dt);
    dJointGroupEmpty(globals->contacts);
    for (CubesPhysicsIter it = cubes_physics_iter(world); cubes_physics_next(&it);)
        leave_simulation(globals, it.physics, it.common);
}

void physics_open(CubesGlobals *globals)
{
    dInitODE();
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
