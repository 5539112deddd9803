/* The end of the program that literals_test.c makes from values.yaml. */
#define CHECK(condition) (failures += (condition) ? 0 : printf("line %d: %s\n", __LINE__, #condition))

int main(void)
{
    int failures = 0;
    const float floats[] = {0.1f, -0.0f, INFINITY, -INFINITY, FLT_TRUE_MIN, FLT_MAX, 0x1p24f, 40};
    const double doubles[] = {0.1, -0.0, -HUGE_VAL, DBL_TRUE_MIN, DBL_MAX, 1e21};
    CHECK(numbers.i8 == INT8_MIN && numbers.i32 == INT32_MIN && numbers.u32 == UINT32_MAX);
    CHECK(numbers.i64[0] == INT64_MIN && numbers.i64[1] == INT64_MAX && numbers.i64[2] + 1 == INT32_MIN);
    CHECK(numbers.u64 == UINT64_MAX);
    CHECK(memcmp(numbers.f, floats, sizeof floats) == 0);
    CHECK(memcmp(numbers.d, doubles, sizeof doubles) == 0);

    CHECK(names.team == INT32_MIN && names.layers == 5 && names.flag);
    CHECK(names.mood == V_STATE_DYING && names.moods[0] == 0 && names.moods[1] == V_STATE_DYING);
    CHECK(names.limb == V_PART_NAMES && names.kind == V_TYPE_THING);

    CHECK(strcmp(texts.empty, "") == 0);
    CHECK(strcmp(texts.odd, "?" "?! ?" "?" "?/ \1" "a \1" "1 \"\\ \xE2\x80\xAE caf\xC3\xA9 */") == 0);
    CHECK(texts.words.count == 2 && strcmp(texts.words.items[0], "a") == 0 && texts.words.items[1][0] == '\0');
    CHECK(strlen(longest_literal) == 4095 && strlen(too_long) == 4096);
    CHECK(strncmp(too_long, "'\"\\\xC3\xA9,{?", 8) == 0 && strncmp(too_long, longest_literal, 4095) == 0);

    CHECK(strcmp(nested.rows[0].cells[0].name, "a") == 0 && nested.rows[0].cells[0].weight == 7);
    CHECK(nested.rows[0].cells[2].weight == 7 && nested.rows[1].cells[2].name[0] == '\0');
    CHECK(nested.boxes[0].size.y == 0 && nested.boxes[1].size.y == 2 && nested.boxes[2].size.y == 0);
    CHECK(nested.gaps.count == 3 && nested.gaps.items[1].corner.x == 1 && nested.gaps.items[2].size.y == 0);
    CHECK(nested.blanks.count == 2 && nested.blanks.items[1].size.y == 0 && nested.seals.count == 1);
    CHECK(nested.clips.items[0].frames.items[1] == 2 && nested.clips.items[3].frames.count == 2);
    CHECK(nested.clips.items[0].frames.items == nested.clips.items[2].frames.items);

    CHECK(heir.middle.base.speed == 1 && heir.period == 2);
    return failures != 0;
}
