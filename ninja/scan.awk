# Reads a sorted list of files, and notes what edges.awk needs of each. A list is a string of words, each after a space.

function folder_of(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}

function stem_of(path) {
    sub(/.*\//, "", path)
    sub(/\..*/, "", path)
    return path
}

function has(list, word) {
    return index(list " ", " " word " ") > 0
}

function union(list, more,    words, count, i) {
    count = split(more, words, " ")
    for (i = 1; i <= count; i++)
        if (!has(list, words[i]))
            list = list " " words[i]
    return list
}

# A note is a comment such as "build: plain; needs $b/demo".
function read_notes(path, line,    notes, count, i, key) {
    sub(/^[^:]*: /, "", line)
    sub(/ *\*\/$/, "", line)
    count = split(line, notes, "; ")
    for (i = 1; i <= count; i++) {
        key = notes[i]
        sub(/ .*/, "", key)
        if (key !~ /^(plain|apart|custom|needs|args|flags)$/) {
            print path ": unknown build note '" notes[i] "'" >"/dev/stderr"
            failed = 1
            exit 1
        }
        note[path, key] = note[path, key] substr(notes[i], length(key) + 1)
    }
}

function read_source(path,    line, pieces) {
    while ((getline line <path) > 0) {
        if (line ~ /^# *include [<"]/ && split(line, pieces, /[<>"]/))
            includes[path] = union(includes[path], pieces[2])
        else if (path ~ /\.yaml$/ && match(line, /header: [^,} ]+/))
            includes[path] = union(includes[path], substr(line, RSTART + 8, RLENGTH - 8))
        else if (line ~ /^int (main|LLVMFuzzerTestOneInput)\(/ && (line ~ /main/ || path ~ /_fuzz\.c$/))
            is_program[path] = 1
        else if (line ~ /^(\/\*|#) build: /)
            read_notes(path, line)
        else if (line ~ /^# test: /)
            extra_tests = extra_tests substr(line, 8)
    }
    close(path)
}

{
    files[++file_count] = $0
    exists[$0] = 1
    parent = folder_of($0)
    if (!(parent in files_in))
        folders[++folder_count] = parent
    files_in[parent] = files_in[parent] " " $0
    if ($0 ~ /\.(c|h|cpp|hpp|py|ninja)$/ && $0 !~ /\.gen\.[ch]$/ || $0 ~ /^schemas\//)
        read_source($0)
}
