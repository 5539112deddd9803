/* For generated code and the runtime only: compiler extensions, each with its fallback. */
#ifndef HASA_COMPILER_H
#define HASA_COMPILER_H

#include <stdint.h>

#if defined(__GNUC__) && !defined(HASA_NO_EXTENSIONS)

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HASA_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HASA_SANITIZED
#endif
#endif

/* In a debug or sanitized build the inlined copies do not fold away, and take seconds for each type to compile. */
#if defined(__OPTIMIZE__) && !defined(HASA_SANITIZED)
#define HASA_ALWAYS_INLINE static inline __attribute__((always_inline))
#define HASA_FLATTEN __attribute__((flatten))
#if defined(__clang__)
#define HASA_FULLY_UNROLLED _Pragma("unroll 32")
#elif __GNUC__ >= 8
#define HASA_FULLY_UNROLLED _Pragma("GCC unroll 32")
#endif
#else
#define HASA_ALWAYS_INLINE static inline
#define HASA_FLATTEN
#endif
#define HASA_COLD __attribute__((cold))
#define HASA_LIKELY(test) __builtin_expect(!!(test), 1)
#define HASA_PURE __attribute__((pure))
#define HASA_NEVER_INLINE __attribute__((noinline))
/* Tells the compiler what it cannot see, so that a caller's test of it goes away. */
#define HASA_ASSUME(test) ((test) ? (void)0 : __builtin_unreachable())

/* The position of the lowest set bit. `bits` is not 0. */
static inline uint32_t hasa_lowest_bit(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t hasa_highest_bit(uint64_t bits)
{
    return 63 ^ (uint32_t)__builtin_clzll(bits);
}

#else

#define HASA_ALWAYS_INLINE static inline
#define HASA_FLATTEN
#define HASA_COLD
#define HASA_LIKELY(test) (test)
#define HASA_PURE
#define HASA_NEVER_INLINE
#define HASA_ASSUME(test) ((void)0)

static inline uint32_t hasa_lowest_bit(uint64_t bits)
{
    uint32_t position = 0;
    for (uint32_t width = 32; width; width /= 2) {
        if ((bits & ((UINT64_C(1) << width) - 1)) == 0) {
            bits >>= width;
            position += width;
        }
    }
    return position;
}

static inline uint32_t hasa_highest_bit(uint64_t bits)
{
    uint32_t position = 0;
    for (uint32_t width = 32; width; width /= 2)
        if (bits >> (position + width))
            position += width;
    return position;
}

#endif

/* The calling function's stack pointer, and an address in its frame; or 0 where they cannot be read. Neither that
 * function nor any that it calls ever has a stack pointer above the second. The first would not do for that, since it
 * dips while a call's arguments are on the stack. */
#if defined(__GNUC__) && !defined(HASA_NO_EXTENSIONS) && (defined(__x86_64__) || defined(__aarch64__)) && \
    defined(__LP64__) + defined(_WIN64)
static inline __attribute__((always_inline)) uintptr_t hasa_stack_pointer(void)
{
    uintptr_t pointer;
#ifdef __x86_64__
    __asm__ __volatile__("mov{q %%rsp, %0| %0, rsp}" : "=r"(pointer));
#else
    __asm__ __volatile__("mov %0, sp" : "=r"(pointer));
#endif
    return pointer;
}

static inline __attribute__((always_inline)) uintptr_t hasa_frame_mark(void)
{
    char local;
    uintptr_t address;
    __asm__("" : "=r"(address) : "0"(&local));
    return address;
}
#else
static inline uintptr_t hasa_stack_pointer(void)
{
    return 0;
}

static inline uintptr_t hasa_frame_mark(void)
{
    return 0;
}
#endif

#if defined(__GNUC__) && !defined(HASA_NO_EXTENSIONS) && !defined(_WIN32)
#define HASA_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define HASA_PRINTF(format_index, first_index)
#endif

/* Before a loop of at most 32 rounds, whose count is a constant once it is inlined. */
#ifndef HASA_FULLY_UNROLLED
#define HASA_FULLY_UNROLLED
#endif

#define HASA_UNLIKELY(test) (!HASA_LIKELY(!(test)))

#endif
