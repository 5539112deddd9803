# Writes the edges for the files that scan.awk has read, into the folder `out`:
#   edges.ninja    read once for each variant, with $b as its folder
#   bench.ninja    the benchmark's objects
#   targets.ninja  read once

# Prints a statement, folded between its words.
function emit(file, text,    words, count, i, line) {
    count = split(text, words, " ")
    line = words[1]
    for (i = 2; i <= count; i++) {
        if (length(line " " words[i]) > 117) {
            print line " $" >file
            line = "   "
        }
        line = line " " words[i]
    }
    print line >file
}

function bind(file, name, value) {
    if (value != "")
        print "  " name " =" value >file
}

function object_of(path) {
    sub(/\.[a-z]*$/, "", path)
    return "$b/objects/" path ".o"
}

function compile(file, rule, source, inputs, flags) {
    emit(file, "build " object_of(source) ": " rule " " source inputs)
    bind(file, "cflags", flags)
    return " " object_of(source)
}

function products(    i, path, object, reader, generator, core, yaml, inspect) {
    for (i = 1; i <= file_count; i++) {
        path = files[i]
        if (path !~ /^(reader|generator|runtime)\/.*\.c$/)
            continue
        object = compile(edges, "cc", path, "", path ~ /^generator/ ? "" : " -fPIC")
        if (path ~ /^reader/) reader = reader object
        else if (path ~ /^generator/) generator = generator (path in is_program ? "" : object)
        else if (path ~ /^runtime\/files\//) yaml = yaml object
        else if (path ~ /^runtime\/inspector\//) inspect = inspect object
        else core = core object
    }
    emit(edges, "build $b/libreader.a: ar" reader)
    emit(edges, "build $b/libgenerator.a: ar" generator " $b/objects/templates.o")
    emit(edges, "build $b/libhasa.a: ar" core)
    emit(edges, "build $b/libhasa_yaml.a: ar" yaml reader)
    if (inspect != "")
        emit(edges, "build $b/libhasa_inspect.a: ar" inspect " $b/objects/inspect_page.o")
}

# The schema in or just below a folder that an included NAME.gen.h comes from, or nothing.
function schema_in(folder, name,    i) {
    if ((folder "/" name ".yaml") in exists)
        return folder "/" name ".yaml"
    for (i = 1; i <= folder_count; i++)
        if (folder_of(folders[i]) == folder && (folders[i] "/" name ".yaml") in exists)
            return folders[i] "/" name ".yaml"
}

# Notes what a folder's files include: all of them, and those that are no programs.
function survey(folder,    paths, count, i) {
    count = split(files_in[folder], paths, " ")
    for (i = 1; i <= count; i++) {
        if ((paths[i], "custom") in note)
            continue
        all_includes[folder] = union(all_includes[folder], includes[paths[i]])
        if (!(paths[i] in is_program))
            shared_includes[folder] = union(shared_includes[folder], includes[paths[i]])
    }
}

# The folders of tests/ and examples/ that some includes reach, directly or through each other.
function folders_reached(names, found,    words, count, i, folder) {
    count = split(names, words, " ")
    for (i = 1; i <= count; i++) {
        folder = ("tests/" words[i]) in exists ? "tests/" words[i] : "examples/" words[i]
        if (folder in exists && !has(found, folder = folder_of(folder)))
            found = folders_reached(shared_includes[folder], found " " folder)
    }
    return found
}

# Writes the edges that generate what a folder includes. Gives the objects, and notes the headers.
function generate(file, folder,    words, count, i, name, schema, made, objects) {
    count = split(all_includes[folder], words, " ")
    for (i = 1; i <= count; i++) {
        name = stem_of(words[i])
        if (words[i] !~ /^[^\/]*\.gen\.[ch]$/ || (folder, name) in is_generated)
            continue
        is_generated[folder, name] = 1
        if ((schema = schema_in(folder, name)) != "") {
            made = "$b/objects/" folder "/" name ".gen"
            emit(file, "build " made ".h | " made ".c: gen " schema " | $hasa")
            search[folder] = " -I$b/objects/" folder
        } else if (("schemas/" name ".yaml") in exists) {
            made = "generated/" name ".gen"
            shared_includes[folder] = union(shared_includes[folder], includes["schemas/" name ".yaml"])
        } else {
            continue
        }
        headers[folder] = headers[folder] " " made ".h"
        if (!has(all_includes[folder], name ".gen.c")) {
            emit(file, "build $b/objects/" folder "/" name ".gen.o: cc " made ".c")
            objects = objects " $b/objects/" folder "/" name ".gen.o"
        }
    }
    return objects
}

function compile_in_folder(file, rule, path, inputs, flags,    folder, reached, count, i, wanted) {
    folder = folder_of(path)
    count = split(folders_reached(includes[path] shared_includes[folder], " " folder), reached, " ")
    for (i = 1; i <= count; i++) {
        wanted = wanted headers[reached[i]]
        flags = union(flags, search[reached[i]])
    }
    return compile(file, rule, path, inputs (wanted == "" ? "" : " ||" wanted), flags)
}

# Links a program with its own folder, and with whatever its includes name.
function link(program, path, more,    folder, reached_list, reached, count, i, names, archives, libs) {
    folder = folder_of(path)
    names = includes[path]
    reached_list = folders_reached(names shared_includes[folder], " " folder)
    count = split(reached_list, reached, " ")
    for (i = 1; i <= count; i++) {
        names = names (reached[i] == "tests/support" ? "" : shared_includes[reached[i]])
        if (reached[i] in has_archive)
            archives = archives " $b/objects/" reached[i] ".a"
    }
    # Only this header of tests/support needs a library of hasa's.
    names = names (has(names, "support/arena.h") ? " base/" : "") (has(reached_list, "tests/support") ? " cmocka.h " : " ")
    if (names ~ generator_folders) archives = archives " $b/libgenerator.a"
    if (names ~ / (hasa_inspect\.h|inspector\/)/ && "runtime/inspector" in files_in) archives = archives " $b/libhasa_inspect.a"
    if (names ~ / (hasa_(yaml|tuning|inspect)\.h|files\/)/) archives = archives " $b/libhasa_yaml.a"
    if (names ~ generator_folders || names ~ reader_folders) archives = archives " $b/libreader.a"
    if (names ~ /( hasa[a-z_]*\.h|\.gen\.[ch]) / || names ~ runtime_folders) archives = archives " $b/libhasa.a"
    for (i = 1; i < library_count; i += 2)
        if (index(names, " " library[i]))
            libs = union(libs, library[i + 1])
    emit(edges, "build " program ": link " object_of(path) archives more)
    bind(edges, "libs", libs (path ~ /_fuzz\.c$/ ? " -fsanitize=fuzzer" : "") " -lyaml -lm")
}

# A test joins the target of its folder, and of each folder above it.
function run_test(path, rule, program,    run, group) {
    run = path
    sub(/\.[a-z]*$/, ".run", run)
    emit(edges, "build $b/" run ": " rule " " program (rule == "run" && !has(includes[path] \
        shared_includes[folder_of(path)], "support/command.h") ? " |" : " | $b/hasa $b/libhasa.a $b/libhasa_yaml.a") \
        note[path, "needs"])
    bind(edges, "args", note[path, "args"])
    if ((path, "apart") in note)
        return
    for (group = folder_of(path); group != "tests"; group = folder_of(group)) {
        if (!(group in runs))
            groups[++group_count] = group
        runs[group] = runs[group] ((path, "plain") in note ? " build/" : " $b/") run
    }
}

function folder_flags(path,    folder) {
    folder = folder_of(path)
    return (folder ~ /examples/ ? " $example_flags" : "") (path ~ /_test\.c$/ ? " -O0" : "") note[path, "flags"]
}

function archive(folder,    paths, count, i, objects) {
    objects = generated_objects[folder]
    count = split(files_in[folder], paths, " ")
    for (i = 1; i <= count; i++) {
        if (paths[i] !~ /\.c$/ || paths[i] ~ /\.gen\.c$/ || (paths[i], "custom") in note)
            continue
        compile_in_folder(edges, "cc", paths[i], "", folder_flags(paths[i]))
        if (!(paths[i] in is_program))
            objects = objects " " object_of(paths[i])
    }
    if (objects != "") {
        emit(edges, "build $b/objects/" folder ".a: ar" objects)
        has_archive[folder] = 1
    }
}

# examples/GAME, with schemas/GAME.yaml. Its level.yaml is checked against the schema.
function game(folder,    name, level, checked) {
    name = stem_of(folder)
    if ((level = folder "/level.yaml") in exists) {
        emit(edges, "build $b/" folder ".checked: check_level " level " | schemas/" name ".yaml $hasa")
        bind(edges, "game", " " name)
        checked = " $b/" folder ".checked"
    }
    checked = checked note[folder "/main.c", "needs"]
    link("$b/" folder, folder "/main.c", checked == "" ? "" : " ||" checked)
    games = games " $b/" folder
}

# The demo is arcade without the files that need a window or a network, none of which includes game.h itself.
function demo(    paths, count, i, objects) {
    count = split(files_in["examples/arcade"], paths, " ")
    for (i = 1; i <= count; i++)
        if (paths[i] ~ /\.c$/ && has(includes[paths[i]], "game.h"))
            objects = objects " " object_of(paths[i])
    emit(edges, "build $b/examples/demo: link" objects generated_objects["examples/arcade"] " " \
        object_of("examples/common/project.c") " $b/libhasa_yaml.a $b/libhasa.a || $b/examples/arcade.checked")
    bind(edges, "libs", " -lyaml -lm")
}

function tests_and_games(    i, folder, path, program) {
    for (i = 1; i <= folder_count; i++)
        if ((folder = folders[i]) ~ /^(tests|examples)\//)
            generated_objects[folder] = generate(edges, folder)
    for (i = 1; i <= folder_count; i++)
        if (folders[i] ~ /^(tests|examples)\//)
            archive(folders[i])
    for (i = 1; i <= file_count; i++) {
        program = "$b/" (path = files[i])
        sub(/\.c$/, "", program)
        if ((path, "custom") in note)
            continue
        if (path ~ /^examples\/[^\/]*\/main\.c$/)
            game(folder_of(path))
        else if (path ~ /^tests\// && path in is_program)
            link(program, path, "")
        if (path ~ /^tests\/.*_test\.c$/)
            run_test(path, "run", program)
        else if (path ~ /^tests\/.*_test\.py$/)
            run_test(path, "python", path)
    }
    if ("examples/arcade" in files_in)
        demo()
    emit(edges, "build $b/all-examples: phony" games)
}

function benchmark(    i, path, object, objects, harness) {
    for (i = 1; i <= folder_count; i++)
        if (folders[i] ~ /^bench\// && folders[i] !~ /^bench\/(strategy|tools)$/)
            objects = objects generate(bench, folders[i])
    for (i = 1; i <= file_count; i++) {
        path = files[i]
        if (path !~ /^bench\/.*\.c(pp)?$/ || path ~ /^bench\/(strategy|tools)\//)
            continue
        object = compile_in_folder(bench, path ~ /\.c$/ ? "cc" : "bench_cxx", path, " | $probed", \
            " @$b/found.flags" note[path, "flags"])
        if (path ~ /^bench\/harness\//) harness = harness object
        else objects = objects object
    }
    emit(bench, "build $b/libharness.a: ar" harness)
    emit(bench, "build $b/libcontenders.a: ar" objects)
}

function test_targets(    i, name, all) {
    for (i = 1; i <= group_count; i++) {
        name = groups[i]
        sub(/^tests/, "test", name)
        gsub(/\//, "-", name)
        emit(edges, "build $b/" name ": phony" runs[groups[i]])
        emit(targets, "build " name ": phony build/" name " build/asan/" name)
        if (folder_of(groups[i]) == "tests")
            all = all " " name
    }
    emit(targets, "build test: phony" all extra_tests)
}

function fragments_and_schemas(    i, path, outputs) {
    for (i = 1; i <= file_count; i++) {
        path = files[i]
        if (path ~ /\/each\.ninja$/)
            print "subninja " path >edges
        else if (path ~ /\/once\.ninja$/)
            print "subninja " path >targets
        else if (path ~ /^schemas\/[^\/]*\.yaml$/ && ("examples/" stem_of(path)) in files_in)
            outputs = outputs " generated/" stem_of(path) ".gen.h generated/" stem_of(path) ".gen.c"
    }
    emit(targets, "build build/schemas/sources |" outputs ": regenerate | $hasa always")
}

# A pattern for the includes that name a folder of `root`.
function folders_pattern(root,    i, pieces, names) {
    for (i = 1; i <= folder_count; i++)
        if (split(folders[i], pieces, "/") == 2 && pieces[1] == root)
            names = names "|" pieces[2]
    return " (" substr(names, 2) ")/"
}

END {
    if (failed)
        exit 1
    library_count = split("cmocka.h -lcmocka  SDL2/ -lSDL2  png.h -lpng  chipmunk/ -lchipmunk  ode/ -lode " \
        "enet/ -lenet  hasa_inspect.h -lmicrohttpd  pthread.h -pthread  dlfcn.h -ldl", library, " ")
    edges = out "/edges.ninja"
    bench = out "/bench.ninja"
    targets = out "/targets.ninja"
    title = "# Written by tools/derive-edges in every build. Do not edit."
    print title >edges
    print title >bench
    print title >targets

    reader_folders = folders_pattern("reader")
    generator_folders = folders_pattern("generator")
    runtime_folders = folders_pattern("runtime")
    for (position = 1; position <= folder_count; position++)
        survey(folders[position])
    products()
    tests_and_games()
    benchmark()
    test_targets()
    fragments_and_schemas()
}
