# call: asc||
load common

# Small synthetic exports, one for each format.
SEEDS=$ROOT/tests/fuzz/export.seeds

@test "kgaze parts a Pro Lab export by person, and finds the screen from pixels and millimetres" {
    kgaze "$SEEDS/prolab" >out.tsv
    cells subject block eye t x_px pupil distance event stimulus <out.tsv | is \
        'Ann 1 left 0.001 400 3.125 0.6 fixation p1' 'Ann 1 left 0.009 600 3.25 0.62 saccade p1' \
        'Ann 1 left 0.017 NA NA NA NA p2' 'Ann 1 right 0.001 410 NA NA fixation p1' \
        'Ann 1 right 0.009 NA NA NA NA p1' 'Ann 1 right 0.017 NA NA NA NA p2' \
        'Bo 2 left 0.002 100 4.5 0.55 fixation p1' 'Bo 2 right 0.002 110 NA NA fixation p1'
    cells screen_width screen_width_m screen_height_m screen_distance <out.tsv | uniq |
        is '1000 0.5 0.4 0.61' '1000 0.5 0.4 0.55'
    cp "$SEEDS/prolab" S1.tsv
    fails 1 'both Ann and Bo' kgaze --keys '{subject}.tsv' S1.tsv
}

@test "kgaze takes Pro Lab's unit of time from its name, or else from its step" {
    for clock in ' [ms]:4' ' [μs]:4000' ':4' ':4000'; do
        printf 'Recording timestamp%s\tGaze point X [DACS px]\tGaze point Y [DACS px]\n' "${clock%:*}" >a.tsv
        table '0 5 6' "${clock#*:} 7 8" >>a.tsv
        kgaze a.tsv | cells eye t x_px | is 'combined 0 5' 'combined 0.004 7'
    done
}

@test "kgaze applies each Tobii format's own validity" {
    kgaze "$SEEDS/studio2" | cells eye t x_px y_px screen_height |
        is 'left 0.02 610.5 300.25 1024' 'left 0.04 NA NA 1024' 'right 0.02 NA NA 1024' 'right 0.04 615 303 1024'
    kgaze "$SEEDS/studio3" | cells subject t x_px y_px event screen_width_m screen_distance |
        is 'Cy 0.008 800 100 saccade 0.48 0.65' 'Cy 0.011 NA NA NA 0.48 0.65'
    kgaze "$SEEDS/pygaze" | cells t x_px screen_width_m | is '0.0005 500 0.338' '0.0172 NA 0.338'
    kgaze "$SEEDS/sdk" | cells t x_norm y_norm distance | is '7 0.25 0.5 0.64' '7.011111 NA NA NA'
    kgaze "$SEEDS/titta" | cells eye t x_norm | is 'right 3 0.75' 'right 3.001667 NA'
    kgaze "$SEEDS/analytics" | cells t y_norm | is '1 0.6' '1.003333 NA'
}

@test "kgaze reads SMI's trials, short rows and geometry" {
    kgaze "$SEEDS/smi" >out.tsv
    cells block t x_px event <out.tsv | is '1 1 840.5 fixation' '1 1.004 NA blink' '2 2 100 NA'
    cells screen_width screen_height_m screen_distance <out.tsv | uniq | is '1680 0.297 0.7'
    kgaze --as-is "$SEEDS/smi" | cells x_px | is 840.5 0 100
    kgaze "$SEEDS/begaze" | cells subject eye t x_px | is 'Di right 0.1045 320.5' 'Di right 0.1085 NA'
    { cat "$SEEDS/smi" && printf '2004000\tSMP\t2\t9\t9\t100\t20'; } >cut.txt
    fails 1 'line 10: this row has 7 cells' kgaze cut.txt
}

@test "kgaze turns Pupil Labs' y downward, and keeps each nanosecond over midnight" {
    kgaze "$SEEDS/core" | cells eye t x_norm y_norm | is 'combined -0.5 0.25 0.25' 'combined -0.495 NA NA'
    kgaze --min-confidence 0.5 "$SEEDS/core" | cells x_norm | is 0.25 0.3
    kgaze "$SEEDS/cloud" | cells t x_px event y_deg |
        is '86399.999999001 800 NA -2.5' '86400.004999002 NA blink NA' '86400.009999003 NA NA NA'
    fails 2 'with --messages' kgaze "$SEEDS/events"
}

@test "kgaze gives each Gazepoint medium a block, and refuses its table of fixations" {
    kgaze "$SEEDS/gazepoint" | cells block eye t x_norm event stimulus |
        is '1 best 0 0.5 NA a' '1 best 0.016 NA blink a' '2 best 0 0.75 NA b'
    generate 'TIME BPOGX BPOGY BPOGV' 30 'i / 4, 0.5, 0.5, 1' >fixations.tsv
    fails 1 'export the samples' kgaze fixations.tsv
}

@test "kgaze writes each format's markers apart, on the samples' clock" {
    for format in prolab studio2 studio3 pygaze smi begaze events gazepoint; do
        kgaze -m "$SEEDS/$format" | cells block t message
    done | tr ' ' _ | is '1 0.0005 go_page_1' '1 0.0095 stop' '1 0.005 ImageStart_go.png' \
        '1 0.003 ImageStart_go' '1 0.009 go_now' '1 0.9 go,_"now"' '1 0.1005 go,_then' \
        '1 86399.5 go' '1 0 go' '2 0 stop'
}

@test "kgaze cuts trials at messages" {
    kgaze --from 'page ?' --to stop "$SEEDS/prolab" | cells trial eye t |
        is '1 left 0.001' '1 left 0.009' '1 right 0.001' '1 right 0.009'
    fails 1 'no message with' kgaze --from absent "$SEEDS/prolab"
}

@test "kgaze reads BIDS with inherited sidecars, from a file or a pipe" {
    mkdir -p sub-1/beh
    local stem=sub-1/beh/sub-1_task-a_recording-eye1_physio
    echo '{}' >dataset_description.json
    echo '{"Columns": ["timestamp", "x_coordinate", "y_coordinate", "pupil_size"], "RecordedEye": "left",
        "Note": "a \" }", "timestamp": {"Units": "ms"}, "x_coordinate": {"Units": "pixel"}}' >task-a_physio.json
    echo '{"RecordedEye": "right"}' >"$stem.json"
    echo '{"StimulusPresentation": {"ScreenDistance": 0.7, "ScreenOrigin": ["bottom", "left"],
        "ScreenResolution": [800, 600], "ScreenSize": [0.4, 0.3]}}' >task-a_events.json
    echo '{"StimulusPresentation": {"ScreenDistance": 9}}' >task-other_events.json
    cp "$SEEDS/bids" "$stem.tsv"
    kgaze "$stem.tsv" >out.tsv
    cells eye t y_px pupil screen_distance <out.tsv |
        is 'right 1 333 4612 0.7' 'right 1.002 NA NA 0.7' 'right 1.004 332 4600 0.7'
    kgaze --sidecar "$stem.json" <"$stem.tsv" | cmp - out.tsv
    kgaze <"$stem.tsv" | cells eye t y_px | is 'NA 1 267' 'NA 1.002 NA' 'NA 1.004 268'

    echo '{"Columns": ["onset", "duration", "message"], "OnsetSource": "timestamp"}' >"${stem}events.json"
    table '1001 n/a Ready' '1002 0.2 n/a' >"${stem}events.tsv"
    kgaze -m "${stem}events.tsv" | cells t message | is '1.001 Ready'
    echo '{"RecordedEye": "right"' >"$stem.json"
    fails 1 'whole JSON object' kgaze "$stem.tsv"
}

@test "kgaze reads plain tables, with their keys, decimal commas and codes" {
    kgaze "$SEEDS/plain" | cells subject trial eye t x_px |
        is 'a 1 left 0 1.5' 'a 1 left 0.02 NA' 'a 1 right 0 3.5' 'a 2 left 0 NA'
    table 'clock a b c d' '0 1,25 2 3 4' '20 -1 -1 7,5 8' >two.tsv
    kgaze --time clock --time-unit ms --left a,b --right c,d two.tsv | cells eye t x_px |
        is 'left 0 1.25' 'left 0.02 NA' 'right 0 3' 'right 0.02 7.5'
    table 'LX LY' '0 0' '1 2' | kgaze --rate 50 --unit deg | cells eye t x_deg | is 'left 0 0' 'left 0.02 1'
    printf 't,x (cm),y (cm)\n0,12.5,3\n' | kgaze | cells x_mm | is 125
    table 't LX LY RX RY confidence left_event' '0 1 2 3 4 0.9 Saccade' '0.02 1 2 3 4 0.1 NA' | kgaze |
        cells x_px event | is '1 saccade' 'NA NA' '3 NA' 'NA NA'
    table 't x_deg y_deg' '0 0 0' | kgaze | cells x_deg | is 0
    fails 2 'name its columns of gaze' kgaze two.tsv
    fails 1 'looks like milliseconds' kgaze --time clock --left a,b two.tsv
}

@test "kgaze writes an ASC file as kasc does, alone or among other trackers' files" {
    local asc=$ROOT/tests/fuzz/asc.seeds/remote
    kasc "$asc" >kasc.tsv
    kgaze <"$asc" | cmp - kasc.tsv
    cp "$asc" a.txt && cp "$SEEDS/smi" b.txt
    kgaze --keys '{subject}.txt' b.txt a.txt | kcut -f subject,screen_distance | uniq |
        is 'subject screen_distance' 'b 0.7' 'a NA'
    fails 1 'read such files separately' kgaze b.txt "$SEEDS/core"
}

@test "kgaze reads an export that a spreadsheet has saved again, unless it rounded the times" {
    kgaze "$SEEDS/prolab" >clean.tsv
    { printf '\357\273\277My study\r\n' && tr '\t' ';' <"$SEEDS/prolab" | awk '{ print $0 "\r" }'; } |
        kgaze | cmp - clean.tsv
    awk -F '\t' -v OFS=, '{ for (i = 1; i <= NF; i++) $i = "\"" $i "\"" } 1' "$SEEDS/prolab" |
        kgaze | cmp - clean.tsv
    generate 'timestamp[ns] gaze_x gaze_y worn' 40 '"1.70001E+18", i, 5, 1' >rounded.tsv
    fails 1 'spreadsheet has rounded' kgaze rounded.tsv
    generate 'Timestamp GazePointX GazePointY' 60 '(i < 50 ? 20 * i + 5 : (20 * i + 5) / 1000), 5, 5' >marks.tsv
    fails 1 'line 52.*thousands' kgaze marks.tsv
    { cat "$SEEDS/gazepoint" && echo 'Total,,0.016,6,1,1,0,1.75,1,2,,,3,'; } >total.csv
    fails 1 'line 5.*is a total' kgaze total.csv
    change 3 'Gaze point left X' abc <"$SEEDS/prolab" >text.tsv
    fails 1 "line 3, column Gaze point left X: 'abc'" kgaze text.tsv
}

@test "kgaze keeps every sample of a long export in order, for any number of jobs" {
    generate 'TIME LPOGX LPOGY RPOGX RPOGY' 60000 'i % 25000 / 128, i, 1, -i, 2' >long.tsv
    same_for_any_jobs long.tsv kgaze
    grep -c 'clock starts again' one.err | is 2
    cells block eye <one.out | uniq -c | awk '{ print $1 }' | is 25000 25000 25000 25000 10000 10000
    cells eye x_norm <one.out | awk '$1 == "left" && $2 != n++ { exit 1 }'
    change 40000 RPOGX 4o <long.tsv >slip.tsv
    run -1 kgaze -j 4 slip.tsv
    [[ ${lines[${#lines[@]} - 1]} == *"line 40000, column RPOGX: '4o' is not a number"* ]]
}

@test "kgaze reads past long notes in quotes, and counts their lines, for any number of jobs" {
    generate 'TIME LPOGX LPOGY note' 30000 'i / 128, i, 1, 0' | awk -v OFS='\t' '
        NR % 300 == 0 { $4 = "\"see"; for (i = 0; i < 1000; i++) $4 = $4 "\n1\t2\t3\t4"; $4 = $4 "\"" } 1' >noted.tsv
    same_for_any_jobs noted.tsv kgaze
    cells x_norm <one.out | awk '$1 != n++ { exit 1 } END { exit n != 30000 }'
    table '1 2 3 4 5' >>noted.tsv
    fails 1 'line 130002: this row has 5 cells' kgaze -j 2 noted.tsv
}

@test "kgaze refuses a line with no end" {
    { head -n 2 "$SEEDS/core" && dd if=/dev/zero bs=1048576 count=40 2>/dev/null | tr '\0' 1; } >long.csv
    fails 1 'line 3: the line is over 16 MB' kgaze long.csv
}
