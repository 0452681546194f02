load common
load study

# Installs what is already built.
at_top() {
    fresh_make -C "$ROOT" BUILD="$BUILD" "$@"
}

@test "install honours DESTDIR and PREFIX, and uninstall leaves no file" {
    at_top install DESTDIR="$PWD/stage" PREFIX=/opt/kine
    for file in bin/kbutter share/man/man1/kbutter.1 share/man/man5/kine.5 share/man/man7/kine.7 \
        share/kine/models/rgs-fm.tsv share/kine/examples/reach/Makefile; do
        [ -s "stage/opt/kine/$file" ]
    done
    [ -x stage/opt/kine/share/kine/examples/lessons/kbutter.sh ]
    grep /opt/kine/bin/ksim stage/opt/kine/share/kine/examples/game/Makefile
    [ -z "$(find stage ! -perm -o=r)" ]
    at_top uninstall DESTDIR="$PWD/stage" PREFIX=/opt/kine
    [ -z "$(find stage ! -type d)" ]
}

@test "a copy of an installed study runs, even with the programs off the PATH" {
    at_top install PREFIX="$PWD/home"
    cp -r home/share/kine/examples/reading mine
    home/bin/ksim reading -n 2 --out data
    PATH=${PATH#*:} fresh_make -C mine DATA=../data
    grep 'data are simulated' mine/out/data/report.html
}

@test "the tarball holds the whole source, and nothing that was built" {
    at_top dist
    tar -xzf "$BUILD"/kine-*.tar.gz
    for part in Makefile README filters lib man tests examples; do
        diff -r -x out -x __pycache__ "$ROOT/$part" kine-*/$part
    done
    [ ! -e "$(echo kine-*)/build" ]
}
