/* A part that owns a Chipmunk body, and the space that the bodies are in. */
#include "game.h"

static const double spin_drag = 5;

_Static_assert(sizeof(cpDataPointer) >= sizeof(HasaEntity), "a shape's user data holds a handle");

/* Chipmunk moves a body at the start of a step, with a push out of overlaps that it keeps from the step before and that
 * no field holds. So `follow` moves it instead, at the end of the same step. */
static void stay(cpBody *body, cpFloat dt)
{
    (void)body;
    (void)dt;
}

bool carts_body_on_create(CartsBody *body, const CartsSelf *self)
{
    const CartsBodyProps *props = carts_body_props(self);
    cpVect size = self->common->size;
    if (size.x <= 0 || size.y <= 0)
        return false;
    double moment = cpMomentForCircle(props->mass, 0, size.x / 2, cpvzero);
    body->body = props->mass > 0 ? cpBodyNew(props->mass, moment) : cpBodyNewStatic();
    body->shape =
        props->round ? cpCircleShapeNew(body->body, size.x / 2, cpvzero) : cpBoxShapeNew(body->body, size.x, size.y, 0);
    cpBodySetPositionUpdateFunc(body->body, stay);
    cpShapeSetUserData(body->shape, (cpDataPointer)(uintptr_t)self->entity.bits);
    cpShapeSetSensor(body->shape, props->sensor);
    cpShapeSetElasticity(body->shape, 0.6);
    return true;
}

void carts_body_on_destroy(CartsBody *body, const CartsSelf *self)
{
    (void)self;
    cpShapeFree(body->shape);
    cpBodyFree(body->body);
}

void carts_body_on_restore(CartsBody *body, const CartsSelf *self)
{
    cpBodySetPosition(body->body, self->common->pos);
    cpBodySetAngle(body->body, self->common->angle);
    cpBodySetVelocity(body->body, body->velocity);
    cpBodySetAngularVelocity(body->body, body->spin);
}

void carts_body_on_activate(CartsBody *body, const CartsSelf *self)
{
    carts_body_on_restore(body, self);
    cpSpaceAddBody(carts_globals(self->world)->space, body->body);
    cpSpaceAddShape(carts_globals(self->world)->space, body->shape);
}

void carts_body_on_deactivate(CartsBody *body, const CartsSelf *self)
{
    cpSpaceRemoveShape(carts_globals(self->world)->space, body->shape);
    cpSpaceRemoveBody(carts_globals(self->world)->space, body->body);
}

/* The floor's drag. Wheels resist sliding more than rolling. */
void carts_body_on_tick(CartsBody *body, const CartsSelf *self, double dt)
{
    if (cpBodyGetType(body->body) == CP_BODY_TYPE_STATIC)
        return;
    const CartsBodyProps *props = carts_body_props(self);
    cpVect facing = cpvforangle(self->common->angle);
    cpVect own = cpvunrotate(body->velocity, facing);
    cpBodySetVelocity(body->body,
                      cpvrotate(cpv(own.x / (1 + props->drag * dt), own.y / (1 + props->grip * dt)), facing));
    cpBodySetAngularVelocity(body->body, body->spin / (1 + spin_drag * dt));
}

void carts_body_on_follow(CartsBody *body, const CartsSelf *self, double dt)
{
    for (size_t i = body->touching.count; i-- > 0;) {
        if (body->touching.items[i].value != carts_globals(self->world)->steps)
            carts_entity_uint32_map_erase(self->world, &body->touching, body->touching.items[i].key);
    }
    if (cpBodyGetType(body->body) == CP_BODY_TYPE_STATIC)
        return;
    cpBodyUpdatePosition(body->body, dt);
    self->common->pos = cpBodyGetPosition(body->body);
    self->common->angle = cpBodyGetAngle(body->body);
    body->velocity = cpBodyGetVelocity(body->body);
    body->spin = cpBodyGetAngularVelocity(body->body);
}

static HasaEntity owner(const cpShape *shape)
{
    return (HasaEntity){(uintptr_t)cpShapeGetUserData(shape)};
}

/* A bump is the first step of a touch. */
static void touch(HasaWorld *world, HasaEntity entity, HasaEntity other, double speed)
{
    CartsBody *body = carts_body_get(world, entity);
    if (!body)
        return;
    bool is_new = !carts_entity_uint32_map_find(&body->touching, other);
    carts_entity_uint32_map_put(world, &body->touching, other, carts_globals(world)->steps);
    if (is_new)
        carts_bumping_bump(world, entity, other, speed);
}

static cpBool on_contact(cpArbiter *arbiter, cpSpace *space, cpDataPointer user)
{
    (void)space;
    HasaWorld *world = user;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    cpVect closing = cpvsub(cpBodyGetVelocity(cpShapeGetBody(a)), cpBodyGetVelocity(cpShapeGetBody(b)));
    double speed = cpvdot(closing, cpArbiterGetNormal(arbiter));
    touch(world, owner(a), owner(b), speed);
    touch(world, owner(b), owner(a), speed);
    return cpTrue;
}

cpSpace *physics_new(HasaWorld *world)
{
    cpSpace *space = cpSpaceNew();
    cpSpaceSetCollisionSlop(space, 0.02);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(space);
    handler->beginFunc = on_contact;
    handler->userData = world;
    return space;
}

/* A space remembers contacts, and its tree remembers how things moved. No snapshot holds those, so for a restored frame
 * to play the same, every frame starts with the shapes put in afresh. */
void physics_begin_frame(HasaWorld *world)
{
    cpSpace *space = carts_globals(world)->space;
    for (CartsBodyIter it = carts_body_iter(world); carts_body_next(&it);)
        cpSpaceRemoveShape(space, it.body->shape);
    for (CartsBodyIter it = carts_body_iter(world); carts_body_next(&it);)
        cpSpaceAddShape(space, it.body->shape);
}

/* The space is locked while it steps, so the hooks that add and remove bodies wait until it is done. */
void physics_step(HasaWorld *world, double dt)
{
    hasa_defer_begin(world);
    carts_globals(world)->steps++;
    cpSpaceStep(carts_globals(world)->space, dt);
    carts_simulated_follow_all(world, dt);
    hasa_defer_end(world);
}
