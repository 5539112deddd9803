#include "c/reserved.h"

#include <stdlib.h>
#include <string.h>

/* Each list is in the order of strcmp. Names that start with an underscore are refused by rule, and not listed. */
/* clang-format off */

/* Of C11, C23, C++20 and their GNU dialects. */
static const char *const keywords[] = {
    "alignas", "alignof", "and", "and_eq", "asm", "auto", "bitand", "bitor", "bool", "break", "case", "catch", "char",
    "char16_t", "char32_t", "char8_t", "class", "co_await", "co_return", "co_yield", "compl", "concept", "const",
    "const_cast", "consteval", "constexpr", "constinit", "continue", "decltype", "default", "delete", "do", "double",
    "dynamic_cast", "else", "enum", "explicit", "export", "extern", "false", "float", "for", "friend", "goto", "if",
    "inline", "int", "long", "mutable", "namespace", "new", "noexcept", "not", "not_eq", "nullptr", "operator", "or",
    "or_eq", "private", "protected", "public", "register", "reinterpret_cast", "requires", "restrict", "return",
    "short", "signed", "sizeof", "static", "static_assert", "static_cast", "struct", "switch", "template", "this",
    "thread_local", "throw", "true", "try", "typedef", "typeid", "typename", "typeof", "typeof_unqual", "union",
    "unsigned", "using", "virtual", "void", "volatile", "wchar_t", "while", "xor", "xor_eq",
};

/* Object-like macros of the compilers, the C library and POSIX. */
static const char *const system_macros[] = {
    "B0", "BIG_ENDIAN", "BUFSIZ", "BYTE_ORDER", "CHAR_BIT", "CHAR_MAX", "CHAR_MIN", "CR0", "CR1", "DBL_EPSILON",
    "DBL_MAX", "DBL_MIN", "ECHO", "EOF", "EXIT_FAILURE", "EXIT_SUCCESS", "FD_SETSIZE", "FILENAME_MAX", "FLT_EPSILON",
    "FLT_MAX", "FLT_MIN", "FOPEN_MAX", "FP_FAST_FMA", "FP_FAST_FMAF", "FP_FAST_FMAL", "FP_ILOGB0", "FP_ILOGBNAN",
    "FP_INFINITE", "FP_INT_DOWNWARD", "FP_INT_TONEAREST", "FP_INT_TONEARESTFROMZERO", "FP_INT_TOWARDZERO",
    "FP_INT_UPWARD", "FP_LLOGB0", "FP_LLOGBNAN", "FP_NAN", "FP_NORMAL", "FP_SUBNORMAL", "FP_ZERO", "HUGE_VAL",
    "HUGE_VALF", "HUGE_VALL", "HUGE_VAL_F128", "HUGE_VAL_F32", "HUGE_VAL_F32X", "HUGE_VAL_F64", "HUGE_VAL_F64X", "I",
    "INFINITY", "INT16_MAX", "INT16_MIN", "INT16_WIDTH", "INT32_MAX", "INT32_MIN", "INT32_WIDTH", "INT64_MAX",
    "INT64_MIN", "INT64_WIDTH", "INT8_MAX", "INT8_MIN", "INT8_WIDTH", "INTMAX_MAX", "INTMAX_MIN", "INTMAX_WIDTH",
    "INTPTR_MAX", "INTPTR_MIN", "INTPTR_WIDTH", "INT_FAST16_MAX", "INT_FAST16_MIN", "INT_FAST16_WIDTH",
    "INT_FAST32_MAX", "INT_FAST32_MIN", "INT_FAST32_WIDTH", "INT_FAST64_MAX", "INT_FAST64_MIN", "INT_FAST64_WIDTH",
    "INT_FAST8_MAX", "INT_FAST8_MIN", "INT_FAST8_WIDTH", "INT_LEAST16_MAX", "INT_LEAST16_MIN", "INT_LEAST16_WIDTH",
    "INT_LEAST32_MAX", "INT_LEAST32_MIN", "INT_LEAST32_WIDTH", "INT_LEAST64_MAX", "INT_LEAST64_MIN",
    "INT_LEAST64_WIDTH", "INT_LEAST8_MAX", "INT_LEAST8_MIN", "INT_LEAST8_WIDTH", "INT_MAX", "INT_MIN", "LITTLE_ENDIAN",
    "LLONG_MAX", "LLONG_MIN", "LONG_MAX", "LONG_MIN", "L_ctermid", "L_cuserid", "L_tmpnam", "MATH_ERREXCEPT",
    "MATH_ERRNO", "MAXFLOAT", "MB_CUR_MAX", "M_1_PI", "M_2_PI", "M_2_SQRTPI", "M_E", "M_LN10", "M_LN2", "M_LOG10E",
    "M_LOG2E", "M_PI", "M_PI_2", "M_PI_4", "M_SQRT1_2", "M_SQRT2", "NAN", "NDEBUG", "NFDBITS", "NL0", "NL1", "NULL",
    "PATH_MAX", "PDP_ENDIAN", "PTRDIFF_MAX", "PTRDIFF_MIN", "PTRDIFF_WIDTH", "P_tmpdir", "RAND_MAX", "RENAME_EXCHANGE",
    "RENAME_NOREPLACE", "RENAME_WHITEOUT", "SCHAR_MAX", "SCHAR_MIN", "SEEK_CUR", "SEEK_DATA", "SEEK_END", "SEEK_HOLE",
    "SEEK_SET", "SHRT_MAX", "SHRT_MIN", "SIG_ATOMIC_MAX", "SIG_ATOMIC_MIN", "SIG_ATOMIC_WIDTH", "SIZE_MAX",
    "SIZE_WIDTH", "SNAN", "SNANF", "SNANF128", "SNANF32", "SNANF32X", "SNANF64", "SNANF64X", "SNANL", "TAB0", "TAB1",
    "TMP_MAX", "UCHAR_MAX", "UINT16_MAX", "UINT16_WIDTH", "UINT32_MAX", "UINT32_WIDTH", "UINT64_MAX", "UINT64_WIDTH",
    "UINT8_MAX", "UINT8_WIDTH", "UINTMAX_MAX", "UINTMAX_WIDTH", "UINTPTR_MAX", "UINTPTR_WIDTH", "UINT_FAST16_MAX",
    "UINT_FAST16_WIDTH", "UINT_FAST32_MAX", "UINT_FAST32_WIDTH", "UINT_FAST64_MAX", "UINT_FAST64_WIDTH",
    "UINT_FAST8_MAX", "UINT_FAST8_WIDTH", "UINT_LEAST16_MAX", "UINT_LEAST16_WIDTH", "UINT_LEAST32_MAX",
    "UINT_LEAST32_WIDTH", "UINT_LEAST64_MAX", "UINT_LEAST64_WIDTH", "UINT_LEAST8_MAX", "UINT_LEAST8_WIDTH", "UINT_MAX",
    "ULLONG_MAX", "ULONG_MAX", "USHRT_MAX", "WCHAR_MAX", "WCHAR_MIN", "WCHAR_WIDTH", "WCONTINUED", "WEXITED",
    "WINT_MAX", "WINT_MIN", "WINT_WIDTH", "WNOHANG", "WNOWAIT", "WSTOPPED", "WUNTRACED", "complex", "d_fileno", "errno",
    "i386", "linux", "math_errhandling", "noreturn", "sa_handler", "sched_priority", "si_pid", "si_status", "si_value",
    "st_atime", "st_ctime", "st_mtime", "stderr", "stdin", "stdout", "sun", "unix",
};

/* Object-like macros of <windows.h>. */
static const char *const windows_macros[] = {
    "ABSOLUTE", "ALTERNATE", "CALLBACK", "CDECL", "COLOR_BACKGROUND", "COLOR_MENU", "COLOR_WINDOW", "CONST", "CopyFile",
    "CreateEvent", "CreateFont", "CreateWindow", "DELETE", "DIFFERENCE", "DOUBLE_CLICK", "DeleteFile", "DrawState",
    "DrawText", "ERROR", "EnumProps", "FALSE", "FAR", "GetMessage", "GetObject", "IGNORE", "IN", "INFINITE", "INPUT_KEYBOARD",
    "INPUT_MOUSE", "INTERFACE", "KEY_EVENT", "KEY_EXECUTE", "KEY_READ", "KEY_WRITE", "LoadImage", "MAX_PATH", "MOD_ALT",
    "MOD_SHIFT", "MOUSE_EVENT", "MOUSE_MOVED", "MoveFile", "NEAR", "NO_ERROR", "OPAQUE", "OPTIONAL", "OUT", "PASCAL",
    "PURE", "PlaySound", "PostMessage", "RELATIVE", "STATUS_PENDING", "STATUS_TIMEOUT", "STRICT", "SendMessage", "THIS",
    "TRANSPARENT", "TRUE", "VOID", "WAIT_TIMEOUT", "WIN32", "WIN64", "WINDING", "WINNT", "cdecl", "environ", "far",
    "h_addr", "hyper", "interface", "near", "pascal", "s_addr", "small",
};

/* Object-like macros of X11's headers. */
static const char *const x11_macros[] = {
    "Above", "Always", "Below", "Bool", "Button1", "ButtonPress", "ButtonRelease", "CenterGravity", "Complex", "Convex",
    "CurrentTime", "DestroyAll", "Expose", "False", "FocusIn", "FocusOut", "InputOnly", "KeyPress", "KeyRelease",
    "NoValue", "None", "NormalState", "NorthGravity", "StaticGravity", "Status", "Success", "True", "Unsorted",
    "XValue", "YValue",
};

/* What generated code names, and so must not be hidden. */
static const char *const used_names[] = {
    "int16_t", "int32_t", "int64_t", "int8_t", "intptr_t", "max_align_t", "memcpy", "memset", "ptrdiff_t", "size_t",
    "uint16_t", "uint32_t", "uint64_t", "uint8_t", "uintptr_t",
};

/* Types, functions and function-like macros of all those headers, and of cmocka. */
static const char *const file_scope_names[] = {
    "ACL", "ATOM", "Arc", "Atom", "BITMAP", "BLOB", "BOOL", "BOOLEAN", "BYTE", "Beep", "CHAR", "CONTEXT", "CURRENCY",
    "CY", "Chord", "CloseWindow", "Colormap", "Cursor", "DATE", "DOUBLE", "Depth", "Display", "Drawable", "Ellipse",
    "Escape", "FAILED", "FILE", "FLOAT", "Font", "GC", "GetCurrentTime", "HANDLE", "INPUT", "INT", "KeyCode", "KeySym",
    "LONG", "MAX", "MIN", "MSG", "Mask", "PATTERN", "POINT", "Pie", "Pixmap", "Polygon", "Polyline", "RECT", "RGB",
    "Rectangle", "Region", "SHORT", "SID", "SIZE", "SUCCEEDED", "Screen", "ShowCursor", "Sleep", "TEXT", "Time", "UUID",
    "Unknown", "VARIANT", "Visual", "WORD", "Window", "Yield", "abort", "abs", "accept", "access", "alarm", "alloca",
    "assert", "bind", "boolean", "byte", "ceil", "clock", "clock_t", "close", "connect", "cos", "daylight", "div",
    "drem", "dup", "exit", "exp", "fail", "finite", "floor", "fork", "free", "gamma", "id_t", "index", "int_fast16_t",
    "int_fast32_t", "int_fast64_t", "int_fast8_t", "int_least16_t", "int_least32_t", "int_least64_t", "int_least8_t",
    "isinf", "isnan", "isnormal", "j0", "j1", "jn", "key_t", "keybd_event", "kill", "link", "listen", "log", "major",
    "max", "min", "minor", "mock", "mode_t", "mouse_event", "nan", "nice", "offsetof", "open", "pause", "pipe", "pow",
    "raise", "rand", "random", "read", "remainder", "remove", "rename", "round", "select", "send", "shutdown", "signal",
    "signbit", "signgam", "significand", "sin", "skip", "sleep", "sqrt", "stack_t", "stat", "stop", "sync", "system",
    "tan", "time", "time_t", "timer_create", "timer_delete", "timer_t", "timezone", "trunc", "truncate",
    "uint_fast16_t", "uint_fast32_t", "uint_fast64_t", "uint_fast8_t", "uint_least16_t", "uint_least32_t",
    "uint_least64_t", "uint_least8_t", "unreachable", "wait", "write", "y0", "y1", "yn",
};

/* clang-format on */

enum { SYSTEM_MACROS = 1 };

static const ReservedNames groups[] = {
    {keywords, COUNT_OF(keywords), true, "a keyword of C or C++"},
    [SYSTEM_MACROS] = {system_macros, COUNT_OF(system_macros), true, "a macro of the C library or the compiler"},
    {windows_macros, COUNT_OF(windows_macros), true, "a macro of <windows.h>"},
    {x11_macros, COUNT_OF(x11_macros), true, "a macro of X11's headers"},
    {used_names, COUNT_OF(used_names), true, "a name of the C library that generated code uses"},
    {file_scope_names, COUNT_OF(file_scope_names), false, "declared by a common system header"},
};

const ReservedNames *hasa_reserved_names(size_t *group_count)
{
    *group_count = COUNT_OF(groups);
    return groups;
}

static int compare_names(const void *name, const void *entry)
{
    const char *left = name;
    const char *right = *(const char *const *)entry;
    return left[0] == right[0] ? strcmp(left, right) : (unsigned char)left[0] - (unsigned char)right[0];
}

static bool holds(const ReservedNames *group, const char *name)
{
    return bsearch(name, (const void *)group->names, group->count, sizeof *group->names, compare_names) != NULL;
}

/* <math.h> has each constant in several widths: M_PI, M_PIf, M_PIl, M_PIf128. */
static bool is_math_constant(const char *name)
{
    char base[sizeof "M_2_SQRTPI"] = {0};
    size_t length = strncmp(name, "M_", 2) == 0 ? strcspn(name, "fl") : sizeof base;
    if (length >= sizeof base || name[length] == '\0')
        return false;
    const char *width = name + length + 1;
    return width[strspn(width, "0123456789x")] == '\0' && holds(&groups[SYSTEM_MACROS], memcpy(base, name, length));
}

bool hasa_starts_with_word(const char *name, const char *word)
{
    size_t length = 0;
    for (; word[length]; length++)
        if (name[length] != word[length])
            return false;
    bool in_capitals = word[length - 1] >= 'A' && word[length - 1] <= 'Z';
    return in_capitals ? name[length] < 'A' || name[length] > 'Z' : name[length] < 'a' || name[length] > 'z';
}

const char *hasa_why_reserved(const char *identifier, Scope scope)
{
    if (identifier[0] == '\0' || (identifier[0] >= '0' && identifier[0] <= '9'))
        return "not an identifier";
    if (identifier[0] == '_' || strstr(identifier, "__"))
        return "kept for the compiler, as is every name with a leading or a double underscore";
    if (hasa_starts_with_word(identifier, "hasa") || hasa_starts_with_word(identifier, "Hasa") ||
        hasa_starts_with_word(identifier, "HASA"))
        return "kept for the runtime, as is every name that starts with the word hasa";
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if ((groups[i].breaks_members || scope == SCOPE_FILE) && holds(&groups[i], identifier))
            return groups[i].reason;
    return is_math_constant(identifier) ? groups[SYSTEM_MACROS].reason : NULL;
}
