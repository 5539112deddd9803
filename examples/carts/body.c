/* A part that owns a Chipmunk body, and the space that the bodies are in. */
#include "game.h"

static const double spin_drag = 5;

_Static_assert(sizeof(cpDataPointer) >= sizeof(HasaEntity), "a shape's user data holds a handle");

bool carts_body_on_create(CartsBody *body, const CartsSelf *self)
{
    cpVect size = self->common->size;
    if (size.x <= 0 || size.y <= 0)
        return false;
    double moment = cpMomentForCircle(body->mass, 0, size.x / 2, cpvzero);
    body->body = body->mass > 0 ? cpBodyNew(body->mass, moment) : cpBodyNewStatic();
    body->shape =
        body->round ? cpCircleShapeNew(body->body, size.x / 2, cpvzero) : cpBoxShapeNew(body->body, size.x, size.y, 0);
    cpShapeSetUserData(body->shape, (cpDataPointer)(uintptr_t)self->entity.bits);
    cpShapeSetSensor(body->shape, body->sensor);
    cpShapeSetElasticity(body->shape, 0.6);
    return true;
}

void carts_body_on_destroy(CartsBody *body, const CartsSelf *self)
{
    (void)self;
    cpShapeFree(body->shape);
    cpBodyFree(body->body);
}

void carts_body_on_activate(CartsBody *body, const CartsSelf *self)
{
    cpBodySetPosition(body->body, self->common->pos);
    cpBodySetAngle(body->body, self->common->angle);
    cpBodySetVelocity(body->body, body->velocity);
    cpBodySetAngularVelocity(body->body, body->spin);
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
    cpVect facing = cpvforangle(self->common->angle);
    cpVect own = cpvunrotate(body->velocity, facing);
    cpBodySetVelocity(body->body, cpvrotate(cpv(own.x / (1 + body->drag * dt), own.y / (1 + body->grip * dt)), facing));
    cpBodySetAngularVelocity(body->body, body->spin / (1 + spin_drag * dt));
}

void carts_body_on_follow(CartsBody *body, const CartsSelf *self)
{
    if (cpBodyGetType(body->body) == CP_BODY_TYPE_STATIC)
        return;
    self->common->pos = cpBodyGetPosition(body->body);
    self->common->angle = cpBodyGetAngle(body->body);
    body->velocity = cpBodyGetVelocity(body->body);
    body->spin = cpBodyGetAngularVelocity(body->body);
}

static HasaEntity owner(const cpShape *shape)
{
    return (HasaEntity){(uintptr_t)cpShapeGetUserData(shape)};
}

static cpBool on_contact(cpArbiter *arbiter, cpSpace *space, cpDataPointer user)
{
    (void)space;
    HasaWorld *world = user;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    cpVect closing = cpvsub(cpBodyGetVelocity(cpShapeGetBody(a)), cpBodyGetVelocity(cpShapeGetBody(b)));
    double speed = cpvdot(closing, cpArbiterGetNormal(arbiter));
    carts_bumping_bump(world, owner(a), owner(b), speed);
    carts_bumping_bump(world, owner(b), owner(a), speed);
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

/* The space is locked while it steps, so the hooks that add and remove bodies wait until it is done. */
void physics_step(HasaWorld *world, double dt)
{
    hasa_defer_begin(world);
    cpSpaceStep(carts_globals(world)->space, dt);
    carts_simulated_follow_all(world);
    hasa_defer_end(world);
}
