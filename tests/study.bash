# For the tests of a study, which run it as a lab would: in a copy of its folder.

# A make that inherits nothing from the one that runs the tests.
fresh_make() {
    env -u MAKEFLAGS -u MAKELEVEL make -s "$@"
}

# run_demo NAME, for setup_file: copies the study to $STUDY_FOLDER, and runs it on a simulated cohort.
# The results are in $DEMO, the recordings in $DEMO/data, and what make printed in $PRINTED.
run_demo() {
    export STUDY_FOLDER=$BATS_FILE_TMPDIR/$1 DEMO=$BATS_FILE_TMPDIR/demo PRINTED=$BATS_FILE_TMPDIR/printed
    mkdir "$STUDY_FOLDER"
    cp "$ROOT/examples/$1"/{Makefile,*.mk,report.html} "$STUDY_FOLDER"
    demo -j2 >"$PRINTED" 2>&1 || { cat "$PRINTED" && false; }
}

# demo ARGUMENT...: make again, on the simulated cohort.
demo() {
    fresh_make -C "$STUDY_FOLDER" KINE="$BUILD" OUT="$DEMO" "$@"
}

# own ARGUMENT...: make, from ./data into ./out.
own() {
    fresh_make -C "$STUDY_FOLDER" KINE="$BUILD" DATA="$PWD/data" OUT="$PWD/out" "$@"
}

# left_out PATTERN: the report in ./out lists such a section among those left out.
left_out() {
    sed -n '/<h2>Left out/,$p' out/report.html | grep "$1" >/dev/null
}

# The demo was quiet, says that it is simulated, has every part, and leaves nothing to do.
demo_is_whole() {
    [ "$(cat "$PRINTED")" = "The report is $DEMO/report.html" ]
    grep -q 'The data are simulated' "$DEMO/report.html"
    run ! grep -E "Left out|left out</td>|#error|$BATS_FILE_TMPDIR" "$DEMO/report.html"
    demo -q
}
