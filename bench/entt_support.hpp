// What both `entt` contenders share.
#ifndef BENCH_ENTT_SUPPORT_HPP
#define BENCH_ENTT_SUPPORT_HPP

#include "contender.h"

#include <entt/entity/registry.hpp>

// Without this, gcc leaves EnTT's small functions and the loop bodies as calls.
#ifdef __GNUC__
#define FLATTEN [[gnu::flatten]]
#else
#define FLATTEN
#endif

template <typename Type> using Pool = entt::storage_for_t<Type>;

inline entt::entity entity_of(Handle handle)
{
    return static_cast<entt::entity>(handle);
}

#endif
