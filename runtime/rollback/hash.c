/* The world's hash. Each entity's values are chained as 64-bit numbers, so that nothing depends on how a platform
 * stores them, and the entities' hashes are added up, so that it does not matter where they lie.
 *
 * It goes through a batch of rows for one field at a time. The rows' chains do not wait for each other then, and the
 * fields are walked once for the whole batch. */
#include "rollback/hash.h"

#include "builder/builder.h"
#include "rollback/section.h"
#include "rollback/snapshot.h"
#include "rollback/unset.h"
#include "rollback/workspace.h"
#include "values/containers.h"

enum { HASHED_ROWS = 256, LONGEST_UNROLLED_ARRAY = 16 };

/* Some rows of a batch, by their positions in it. */
typedef struct RowChoice {
    uint8_t positions[HASHED_ROWS];
    size_t count;
} RowChoice;

/* One number in each row's cell. */
typedef struct HashedNumber {
    const HasaShape *shape; /* NULL for none */
    size_t offset;
} HashedNumber;

typedef struct WorldHashing {
    const HasaWorld *world;
    HasaHasher hasher;
    bool is_snapshot;
    bool has_reported;
    uint64_t hashes[HASHED_ROWS];

    /* The cells at hand */
    const RowChoice *rows;
    const unsigned char *cells;
    size_t cell_size;
    HashedNumber waiting; /* a 32-bit number goes with the next one, if that is one too */
} WorldHashing;

/* A batch reads a few pages of each column, which is too little for the processor to see a stream in. */
HASA_ALWAYS_INLINE void prefetch_for_next_batch(const void *item, size_t stride)
{
#if defined(__GNUC__) && !defined(HASA_NO_EXTENSIONS)
    __builtin_prefetch((const void *)((uintptr_t)item + HASHED_ROWS * stride)); /* NOLINT(performance-no-int-to-ptr) */
#else
    (void)item, (void)stride;
#endif
}

/* Numbers */

static bool is_real_number(HashedNumber number)
{
    return number.shape && hasa_number_form(number.shape->kind) == HASA_REAL;
}

static uint64_t load_hashed_number(HashedNumber number, const unsigned char *cell)
{
    if (!number.shape)
        return 0;
    uint64_t bits = hasa_load_integer(number.shape, cell + number.offset);
    bits &= UINT64_MAX >> (64 - 8 * number.shape->size);
    return is_real_number(number) ? hasa_unify_nan(bits, number.shape->size) : bits;
}

static uint64_t load_hashed_word(HashedNumber low, HashedNumber high, const unsigned char *cell)
{
    return load_hashed_number(low, cell) | load_hashed_number(high, cell) << 32;
}

/* Without its sign, a NaN is more than infinity. So adding `carry` to its other bits sets the sign's. */
typedef struct NanTest {
    uint64_t mask, carry, signs;
} NanTest;

static NanTest nan_test_for(HashedNumber low, HashedNumber high)
{
    if (is_real_number(low) && low.shape->size == sizeof(double))
        return (NanTest){UINT64_MAX >> 1, (UINT64_C(1) << 52) - 1, UINT64_C(1) << 63};
    uint64_t halves = (uint64_t)is_real_number(low) | (uint64_t)is_real_number(high) << 32;
    return (NanTest){halves * (UINT32_MAX >> 1), halves * ((1U << 23) - 1), halves << 31};
}

/* For numbers that one load of `size` bytes gives. */
HASA_ALWAYS_INLINE void hash_direct(WorldHashing *hashing, HashedNumber low, HashedNumber high, size_t size,
                                    bool has_reals, bool is_dense)
{
    NanTest test = nan_test_for(low, high);
    const unsigned char *first = hashing->cells + low.offset;
    const uint8_t *positions = hashing->rows->positions;
    uint64_t *hashes = hashing->hashes;
    size_t count = hashing->rows->count, stride = hashing->cell_size;
    HASA_UNROLLED
    for (size_t i = 0; i < count; i++) {
        size_t row = is_dense ? i : positions[i];
        uint64_t word;
        uint32_t half;
        memcpy(size == sizeof word ? (void *)&word : &half, first + row * stride, size);
        word = size == sizeof word ? word : half;
        prefetch_for_next_batch(first + row * stride, stride);
        if (has_reals && HASA_UNLIKELY(((word & test.mask) + test.carry) & test.signs))
            word = load_hashed_word(low, high, first + row * stride - low.offset);
        hashes[row] = hasa_hash_step(hashes[row], word);
    }
}

HASA_ALWAYS_INLINE void hash_direct_of_size(WorldHashing *hashing, HashedNumber low, HashedNumber high, size_t size)
{
    const RowChoice *rows = hashing->rows;
    if (rows->positions[rows->count - 1] != rows->count - 1)
        hash_direct(hashing, low, high, size, true, false);
    else if (is_real_number(low) || is_real_number(high))
        hash_direct(hashing, low, high, size, true, true);
    else
        hash_direct(hashing, low, high, size, false, true);
}

static void hash_word(WorldHashing *hashing, HashedNumber low, HashedNumber high)
{
    bool is_whole = high.shape ? hasa_is_little_endian() && high.offset == low.offset + sizeof(uint32_t)
                               : low.shape->size == sizeof(uint64_t);
    if (is_whole) {
        hash_direct_of_size(hashing, low, high, sizeof(uint64_t));
    } else if (!high.shape && low.shape->size == sizeof(uint32_t)) {
        hash_direct_of_size(hashing, low, high, sizeof(uint32_t));
    } else {
        for (size_t i = 0; i < hashing->rows->count; i++) {
            size_t row = hashing->rows->positions[i];
            uint64_t word = load_hashed_word(low, high, hashing->cells + row * hashing->cell_size);
            hashing->hashes[row] = hasa_hash_step(hashing->hashes[row], word);
        }
    }
}

static void hash_number(WorldHashing *hashing, HashedNumber number)
{
    const HashedNumber none = {NULL, 0};
    if (number.shape->size != sizeof(uint32_t)) {
        hash_word(hashing, number, none);
    } else if (!hashing->waiting.shape) {
        hashing->waiting = number;
    } else {
        hash_word(hashing, hashing->waiting, number);
        hashing->waiting = none;
    }
}

/* Fields */

static uint64_t hash_whole_field(WorldHashing *hashing, const HasaField *field, const unsigned char *record)
{
    if (hasa_is_container(field) && !hashing->is_snapshot && !hasa_is_intact(hashing->world, record + field->offset)) {
        if (!hashing->has_reported)
            hasa_fail_assigned(hashing->world, record + field->offset, "hasa_world_hash");
        hashing->has_reported = true;
        return 0;
    }
    HasaValues values = hasa_reflect_values(field, record);
    return field->list ? hasa_hash_list(values, &hashing->hasher) : hasa_hash_values(values, &hashing->hasher);
}

static void hash_struct_at(WorldHashing *hashing, const HasaShape *shape, size_t start)
{
    for (HasaFieldIter it = hasa_fields(shape, NULL, HASA_STATE_ONLY); hasa_field_next(&it);) {
        const HasaField *field = it.field;
        HasaKind kind = field->shape->kind;
        if (field->list || hasa_is_container(field) || field->array > LONGEST_UNROLLED_ARRAY ||
            kind == HASA_KIND_STRING || kind == HASA_KIND_ONE_OF) {
            for (size_t i = 0; i < hashing->rows->count; i++) {
                size_t row = hashing->rows->positions[i];
                uint64_t hash = hash_whole_field(hashing, field, hashing->cells + row * hashing->cell_size + start);
                hashing->hashes[row] = hasa_hash_step(hashing->hashes[row], hash);
            }
            continue;
        }
        for (size_t at = field->offset; at < field->offset + hasa_field_size(field); at += field->shape->size) {
            if (kind == HASA_KIND_STRUCT)
                hash_struct_at(hashing, field->shape, start + at);
            else
                hash_number(hashing, (HashedNumber){field->shape, start + at});
        }
    }
}

static void hash_cells(WorldHashing *hashing, const RowChoice *rows, const HasaShape *shape, const void *cells,
                       size_t cell_size)
{
    hashing->rows = rows;
    hashing->cells = cells;
    hashing->cell_size = cell_size;
    hash_struct_at(hashing, shape, 0);
    if (hashing->waiting.shape)
        hash_word(hashing, hashing->waiting, (HashedNumber){NULL, 0});
    hashing->waiting.shape = NULL;
    hashing->rows = NULL;
}

/* Takes the rows of one component after another. */
static void hash_slot(WorldHashing *hashing, const RowChoice *rows, HasaRow first, size_t part)
{
    const HasaColumn *column = hasa_column(first.chunk, part);
    const HasaTrait *occupants = column->occupants + first.number;
    RowChoice left = *rows, same;
    while (left.count) {
        HasaTrait component = occupants[left.positions[0]];
        size_t count = left.count, same_count = 0, left_count = 0;
        if (left.positions[count - 1] == count - 1 &&
            !memcmp(occupants, occupants + 1, (count - 1) * sizeof component)) {
            same = left;
        } else {
            for (size_t i = 0; i < count; i++) {
                uint8_t row = left.positions[i];
                same.positions[same_count] = left.positions[left_count] = row;
                same_count += occupants[row] == component;
                left_count += occupants[row] != component;
            }
            same.count = same_count;
        }
        left.count = left_count;
        hash_cells(hashing, &same, hasa_component_info(hashing->world, component)->shape, hasa_cell(first, part),
                   column->size);
    }
}

/* Attributes. A 0 adds nothing, so it does not show which add-ons a world has started. */

HASA_ALWAYS_INLINE void hash_attribute_in(const HasaWorld *world, uint64_t *restrict hashes, const RowChoice *rows,
                                          HasaRow first, HasaAttribute attribute, HasaPlace place)
{
    attribute.place = place;
    for (size_t i = 0; i < rows->count; i++) {
        size_t row = rows->positions[i];
        uint32_t value = hasa_attribute(world, &attribute, (HasaRow){first.chunk, first.number + row});
        if (value)
            hashes[row] = hasa_hash_step(hashes[row], (uint64_t)attribute.id << 32 | value);
    }
}

static void hash_attributes(WorldHashing *hashing, const RowChoice *rows, HasaRow first)
{
    for (HasaAttributeIter it = {.world = hashing->world, .table = first.chunk->table}; hasa_attribute_next(&it);) {
        if (it.attribute.place == HASA_IN_ENTRY || /* the state went in with the handle */
            hasa_is_attribute_unset(&it.attribute, first, (size_t)rows->positions[rows->count - 1] + 1))
            continue;
        if (it.attribute.place == HASA_IN_ARRAY)
            hash_attribute_in(hashing->world, hashing->hashes, rows, first, it.attribute, HASA_IN_ARRAY);
        else if (it.attribute.place == HASA_IN_RECORD)
            hash_attribute_in(hashing->world, hashing->hashes, rows, first, it.attribute, HASA_IN_RECORD);
        else
            hash_attribute_in(hashing->world, hashing->hashes, rows, first, it.attribute, it.attribute.place);
    }
}

/* Entities */

/* In a method or a defer scope, the living are not just the rows that loops visit. */
static uint64_t living_rows(const HasaWorld *world, HasaRow first)
{
    if (!world->head.depth)
        return hasa_words(first)[HASA_WORD_LISTED];
    uint64_t living = 0;
    for (HasaRow row = first; row.number < first.number + HASA_WORD_ROWS && row.number < row.chunk->capacity;
         row.number++)
        if (!hasa_row_has(row, HASA_WORD_FREE) && hasa_owner(row) < world->head.entry_count &&
            hasa_is_living(world, hasa_owner(row)) &&
            (*hasa_row_entry(world, row) & HASA_LOCATION_MASK) == hasa_location(row))
            living |= hasa_bit(row);
    return living;
}

/* Chooses the living rows of a batch, and starts each one's chain with its type, handle and state. */
static void start_batch(WorldHashing *hashing, HasaRow first, RowChoice *rows)
{
    const uint64_t kept = HASA_STATE_MASK | HASA_GENERATION_MASK;
    const HasaIndexEntry *entries = hashing->world->head.entries;
    const uint32_t *owners = first.chunk->owners + first.number;
    uint64_t seed = hasa_mix(0, first.chunk->table->type), *hashes = hashing->hashes;
    uint8_t *positions = rows->positions;
    size_t count = 0;
    for (size_t start = 0; start < HASHED_ROWS && first.number + start < first.chunk->capacity;
         start += HASA_WORD_ROWS) {
        uint64_t bits = living_rows(hashing->world, (HasaRow){first.chunk, first.number + start});
        if (bits == UINT64_MAX) {
            for (size_t i = 0; i < HASA_WORD_ROWS; i++)
                positions[count + i] = (uint8_t)(start + i);
            HASA_UNROLLED
            for (size_t row = start; row < start + HASA_WORD_ROWS; row++)
                hashes[row] = hasa_hash_step(seed, (entries[owners[row]] & kept) | owners[row]);
            count += HASA_WORD_ROWS;
            continue;
        }
        for (; bits; bits &= bits - 1) {
            size_t row = start + hasa_lowest_bit(bits);
            hashes[row] = hasa_hash_step(seed, (entries[owners[row]] & kept) | owners[row]);
            positions[count++] = (uint8_t)row;
        }
    }
    rows->count = count;
}

static uint64_t hash_batch(WorldHashing *hashing, HasaRow first)
{
    const HasaWorld *world = hashing->world;
    const HasaStructInfo *common = &world->head.schema->common;
    RowChoice rows;
    start_batch(hashing, first, &rows);
    if (!rows.count)
        return 0;
    hash_attributes(hashing, &rows, first);
    hash_cells(hashing, &rows, common->shape, hasa_row_common(first, common->size), common->size);
    for (size_t part = 0; part < first.chunk->table->part_count; part++) {
        const HasaColumn *column = hasa_column(first.chunk, part);
        if (column->occupants)
            hash_slot(hashing, &rows, first, part);
        else
            hash_cells(hashing, &rows, hasa_component_info(world, column->component)->shape, hasa_cell(first, part),
                       column->size);
    }
    for (size_t i = 0; hashing->is_snapshot && i < rows.count; i++)
        hashing->hashes[rows.positions[i]] =
            hasa_hash_step(hashing->hashes[rows.positions[i]], hasa_row_number(first) + rows.positions[i]);
    uint64_t sum = 0;
    HASA_UNROLLED
    for (size_t i = 0; i < rows.count; i++)
        sum += hasa_hash_step(hashing->hashes[rows.positions[i]], 0);
    return sum;
}

/* Worlds */

static void add_fact_hash(void *sum, const HasaFact *fact)
{
    uint64_t hash = hasa_mix(hasa_mix(hasa_hash_string(fact->name), fact->kind), fact->key);
    *(uint64_t *)sum += hasa_mix(hash, fact->value);
}

uint64_t hasa_hash_section(const HasaWorld *world, HasaAddonSlot slot)
{
    const HasaSection *section = world->head.addons[slot] ? world->head.addons[slot]->addon->section : NULL;
    uint64_t sum = 0;
    if (section && section->list)
        section->list(world, add_fact_hash, &sum);
    return sum;
}

static uint64_t hash_contents(const HasaWorld *world, HasaHasher hasher, bool is_snapshot)
{
    WorldHashing hashing;
    hashing.world = world;
    hashing.hasher = hasher;
    hashing.is_snapshot = is_snapshot;
    hashing.has_reported = false;
    hashing.waiting.shape = NULL;
    uint64_t sum = 0;
    for (size_t i = 0; i < world->chunk_count; i++) {
        HasaChunk *chunk = world->head.chunks[i];
        for (size_t row = 0; chunk->rows && chunk->table->living && row < chunk->capacity; row += HASHED_ROWS)
            sum += hash_batch(&hashing, (HasaRow){chunk, row});
    }
    hashing.hashes[0] = hasa_mix(0, sum);
    hash_cells(&hashing, &(RowChoice){.count = 1}, world->head.schema->globals.shape, world->head.globals, 0);
    uint64_t hash = hashing.hashes[0];
    for (HasaAddonSlot slot = 0; slot < HASA_ADDON_COUNT; slot++)
        hash = hasa_mix(hash, hasa_hash_section(world, slot));
    return hash;
}

/* The table of the lists that it has met needs no memory until there is one, and is then kept for the next call. */
uint64_t hasa_world_hash(const HasaWorld *world)
{
    if (hasa_is_parallel(world))
        return hash_contents(world, (HasaHasher){.walked = NULL}, false);
    HasaWorkspace *workspace = (HasaWorkspace *)(void *)world->head.addons[HASA_ADDON_ROLLBACK];
    HasaListMap walked = {.def = &world->def};
    if (workspace) {
        walked = workspace->walked;
        workspace->walked = (HasaListMap){.def = &world->def}; /* `on_error` may hash too */
    }
    uint64_t hash = hash_contents(
        world, (HasaHasher){.walked = &walked, .recall = hasa_recall_hash, .user = hasa_shared_store(world)}, false);
    hasa_list_map_clear(&walked);
    workspace = walked.entries ? hasa_workspace((HasaWorld *)world) : NULL;
    hasa_list_map_free(workspace ? &workspace->walked : &walked);
    if (workspace)
        workspace->walked = walked;
    return hash;
}

uint64_t hasa_snapshot_digest(const HasaSnapshot *snapshot)
{
    const HasaWorld *world = snapshot->world;
    HasaListMap walked = {.def = &world->def};
    uint64_t hash = hash_contents(world, (HasaHasher){.walked = &walked}, true);
    hasa_list_map_free(&walked);
    for (HasaVacancy vacancy = {0, 0, 0}; hasa_next_vacancy(world, &vacancy);)
        hash = hasa_mix(hasa_mix(hash, (uint64_t)vacancy.index << 32 | vacancy.count), vacancy.generation);
    return hash;
}
