/* The kinds of value that a schema can declare. The schema reader and the runtime share this one list. */
#ifndef HASA_KINDS_H
#define HASA_KINDS_H

typedef enum HasaKind {
    HASA_KIND_BOOL,
    HASA_KIND_INT,
    HASA_KIND_INT8,
    HASA_KIND_INT16,
    HASA_KIND_INT32,
    HASA_KIND_INT64,
    HASA_KIND_UINT8,
    HASA_KIND_UINT16,
    HASA_KIND_UINT32,
    HASA_KIND_UINT64,
    HASA_KIND_FLOAT,
    HASA_KIND_DOUBLE,
    HASA_KIND_STRING,      /* const char * */
    HASA_KIND_ENTITY,      /* HasaEntity */
    HASA_KIND_STATE,       /* HasaState */
    HASA_KIND_CONDITION,   /* HasaCondition */
    HASA_KIND_PART,        /* HasaPart */
    HASA_KIND_ENTITY_TYPE, /* HasaType */
    HASA_KIND_ENUM,        /* int32_t */
    HASA_KIND_FLAGS,       /* uint32_t */
    HASA_KIND_STRUCT,      /* components too */
    HASA_KIND_OPAQUE,      /* a C pointer, or a C type with `local: true` */
    HASA_KIND_TEXT,        /* HasaText */
    HASA_KIND_ENTRY,       /* uint16_t: an entry of a data table, or 0 for none */
    HASA_KIND_ONE_OF       /* int32_t `kind`, the position of the field in use, and then a union of the fields */
} HasaKind;

/* What the bytes of a number mean. Code that goes by this and the size needs no change for a new kind of number. */
typedef enum HasaNumberForm { HASA_NOT_A_NUMBER, HASA_SIGNED, HASA_UNSIGNED, HASA_REAL } HasaNumberForm;

/* Bools, enums, flags and names are not numbers. */
static inline HasaNumberForm hasa_number_form(HasaKind kind)
{
    switch (kind) {
    case HASA_KIND_INT:
    case HASA_KIND_INT8:
    case HASA_KIND_INT16:
    case HASA_KIND_INT32:
    case HASA_KIND_INT64:
        return HASA_SIGNED;
    case HASA_KIND_UINT8:
    case HASA_KIND_UINT16:
    case HASA_KIND_UINT32:
    case HASA_KIND_UINT64:
        return HASA_UNSIGNED;
    case HASA_KIND_FLOAT:
    case HASA_KIND_DOUBLE:
        return HASA_REAL;
    default:
        return HASA_NOT_A_NUMBER;
    }
}

#endif
