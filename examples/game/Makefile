# The game study: clinical scores from the hand paths of a rehabilitation game, after Ballester et
# al. (2021). See kine-game(7). This file goes from recordings to variables, and results.mk on to
# the models, tables and figures.

STUDY = game
KINE ?= $(abspath $(dir $(or $(shell command -v ksim),../../build/bin/ksim))..)
include $(KINE)/share/kine/study.mk

SHELL = /usr/bin/env
.SHELLFLAGS = $(LAUNCH) bash -e -o pipefail -c
.DELETE_ON_ERROR:

# Options for kread, if a recording is not yet a table with the points left and right, in metres.
READ =
LATERAL = x
FORWARD = y

# A rate in Hz, if time stamps repeat.
RESAMPLE =

# In seconds: what is cut from each end of a session, the sigmas of J, and the windows.
TRIM = 120
SMOOTHNESS_SIGMA = 0.01
TGDM_SIGMA = 8.8
SCAN_spheroids = 0.01 0.03 0.1 0.3 1 3 8.8 30 100
SCAN_whac = 0.03 0.1 0.2 0.5 1 2 5 10
RANGE_WINDOW = 64
SPEED_WINDOW = 14

# The share of samples that a hand may lack, and the sessions in which a patient learns the game.
MAX_MISSING = 0.2
FAMILIARISATION = 2

# In days: from a score to its session, from test to retest, and over a change.
COUPLING_DAYS = 4
RETEST_DAYS = 2
CHANGE_DAYS = 16

# The built-in models to apply, the paper's variables for our own, and the least change that counts.
PUBLISHED = rgs-fm rgs-cahai
ACTIVE = difficulty tgdm_m diff_distance_m diff_tgdm_m log_work_area_m2 log_smoothness_mm
BARTHEL_ACTIVE = age sessions_so_far difficulty log_days_since_stroke log_difficulty
FORCED = diff_distance_m
MDC = 4

# Repeats of 50/50 validation, the same around the selection of variables, and shuffles of a score.
REPEATS = 20
SELECTION_REPEATS = 2
SHUFFLES = 200

# The fewest people for retests and the second task, for a scale's model, and to split in halves.
MIN_PEOPLE = 8
MIN_TO_FIT = 12
MIN_TO_HALVE = 24

values = $(foreach name,$1,$(name)=$($(name)))
MEASURING := $(call remember,measuring,$(call values,READ LATERAL FORWARD RESAMPLE TRIM \
    SMOOTHNESS_SIGMA TGDM_SIGMA SCAN_spheroids SCAN_whac RANGE_WINDOW SPEED_WINDOW MAX_MISSING))

# What the folder holds.

table = $(firstword $(wildcard $(DATA)/$1.tsv $(DATA)/$1.csv))
recordings = $(sort $(wildcard $(DATA)/$1/*/*.*))
TASKS := $(foreach task,spheroids whac,$(if $(call recordings,$(task)),$(task)))
SESSIONS := $(call table,sessions)
PATIENTS := $(call table,patients)
CLINICAL := $(call table,clinical)
COLUMNS := $(foreach file,$(SESSIONS) $(PATIENTS) $(CLINICAL),\
    $(shell '$(KINE)/bin/kcut' $(file) | sed -n 1p | tr A-Z a-z))
has = $(filter $1,$(COLUMNS))

ANALYSING := $(call remember,analysing,$(SESSIONS) $(PATIENTS) $(CLINICAL) $(call values,\
    FAMILIARISATION COUPLING_DAYS RETEST_DAYS CHANGE_DAYS PUBLISHED ACTIVE BARTHEL_ACTIVE FORCED \
    MDC REPEATS SELECTION_REPEATS SHUFFLES MIN_PEOPLE MIN_TO_FIT MIN_TO_HALVE))

comma = ,
list = $(subst $() ,$(comma),$(strip $1))

# Joins tables that have one header.
stack = awk 'NR == 1 { header = $$0 } NR == 1 || $$0 != header'

# As `save`, for a recipe that has several results.
save_as = > $1.part; mv $1.part $1

# Begins a recipe whose result is empty unless a command succeeds: a task may have no usable recording.
only_if = $1 || { : > $@; exit; };

# Begins a recipe whose warnings are expected. They go to a file, and are shown if it fails.
noting = exec 3>&2 2> $@.notes; trap '[ $$? = 0 ] || cat $@.notes >&3' EXIT;

# Each recording, TASK/SUBJECT/SESSION.tsv, is trimmed and judged; then each hand is measured.

task = $(firstword $(subst /, ,$*))
plane = $1_$(LATERAL),$1_$(FORWARD)
directions_spheroids = $(LATERAL)
directions_whac = $(LATERAL) $(FORWARD)
sigmas = $(SCAN_$(task)) $(filter-out $(SCAN_$(task)),$(SMOOTHNESS_SIGMA) $(TGDM_SIGMA))

trimmed = $(if $(READ),kread $(READ) < $1 | ktrim,ktrim < $1) --head $(TRIM) --tail $(TRIM) \
    $(if $(RESAMPLE),| kresample --to $(RESAMPLE))

both = $1_left_$(LATERAL), $1_right_$(LATERAL)
verdict = max_t - min_t <= max($(RANGE_WINDOW), $(SPEED_WINDOW)) ? "too short for the windows" : \
    min($(call both,n)) < (1 - $(MAX_MISSING)) * rows ? "a hand is missing too often" : \
    min($(call both,sd)) == 0 ? "a hand never moves" : \
    max($(call both,sd)) > 1 ? "not in metres" : "kept"
judge = ksummary -f t,$(call plane,left),$(call plane,right) --stats rows,n,sd,min,max < $$tmp/kept | \
    keval 'rate_hz = (rows - 1) / (max_t - min_t)' 'reason = $(verdict)' | kcut -f rate_hz,reason

measure = khull -f $(plane) < $$tmp/kept > $$tmp/hull && \
    kpath -f $(plane) --window $(SPEED_WINDOW),$(RANGE_WINDOW) < $$tmp/kept > $$tmp/path && \
    ktgdm -f $(call list,$(directions_$(task):%=$1_%)) --wide --sigma $(call list,$(sigmas)) \
        < $$tmp/kept > $$tmp/j && \
    paste $$tmp/{keys,hull,path,j} > $$tmp/$1

analyse = $(call trimmed,$<) > $$tmp/kept && $(judge) > $$tmp/reason && \
    if grep -q '\skept$$' $$tmp/reason; then $(call measure,left) && $(call measure,right); fi

# A recording that a filter refuses is dropped too, with the filter's message as the reason.
refuse = grep -q '^\#error' $$tmp/* || { cat $$tmp/said >&2; false; }; \
    sed '/stopped because/d; /dropped: /q' $$tmp/said | tail -n 1 | \
        sed -E 's/^k[a-z]+: (dropped: )?/rate_hz\treason\nNA\t/' > $$tmp/reason; \
    : > $$tmp/left

$(OUT)/%.verdict $(OUT)/%.left $(OUT)/%.right: private LAUNCH = $(RUN)
$(OUT)/%.verdict $(OUT)/%.left $(OUT)/%.right: $(DATA)/% $(MEASURING)
	mkdir -p $(@D); tmp=$$(mktemp -d); trap 'rm -r $$tmp' EXIT; : > $$tmp/left > $$tmp/right; \
	printf 'task\tsubject\tsession\n%s\t%s\t%s\n' $(subst /, ,$(basename $*)) > $$tmp/keys; \
	if { $(analyse); } 2> $$tmp/said; then sed 's|^|$*: |' $$tmp/said >&2; else $(refuse); fi; \
	cat $$tmp/left $(call save_as,$(OUT)/$*.left); \
	cat $$tmp/right $(call save_as,$(OUT)/$*.right); \
	paste $$tmp/{keys,reason} $(call save_as,$(OUT)/$*.verdict)

results = $(patsubst $(DATA)/%,$(OUT)/%.$2,$(foreach task,$1,$(call recordings,$(task))))
FOUND := $(call remember,found,$(call results,$(TASKS),verdict))
gather = $(file > $@.$2,$(call results,$1,$2))xargs cat < $@.$2 | $(stack)

# The game's log and the patients' histories say who played when, and with which arm affected.
reason = reason != "kept" ? reason : \
    missing(date) ? "no date in the table of sessions" : \
    missing(affected) || !(like(affected, "l*") || like(affected, "r*")) ? "no affected side" : \
    sessions_so_far < $(FAMILIARISATION) ? "among the first $(FAMILIARISATION) sessions" : "kept"
$(OUT)/recordings.tsv: $(call results,$(TASKS),verdict) $(FOUND) $(SESSIONS) $(PATIENTS) $(ANALYSING)
	$(if $(and $(TASKS),$(SESSIONS),$(PATIENTS)),,$(error $(DATA) needs sessions.tsv, patients.tsv \
	    and recordings such as spheroids/P01/3.tsv; see kine-game(7)))
	$(noting) $(call gather,$(TASKS),verdict) | \
	    kjoin --on subject,session <(keval -g subject 'sessions_so_far = rank(date) - 1' $(SESSIONS)) | \
	    kjoin --on subject $(PATIENTS) | \
	    keval 'reason = $(reason)' $(save)

$(OUT)/kept.tsv: $(OUT)/recordings.tsv
	grep -qw kept $< || { kcut -f subject,session,reason $< | kshow >&2; false; }
	kwhere 'reason == "kept"' $< | kcut --drop reason $(save)

# The variables of Tables 1 and 5. A diff_ is the less affected arm less the more affected.

GAME = $(foreach name,difficulty performance,$(if $(call has,$(name)_left),$(name)))
ARM = work_area_m2 distance_m peak_speed_m_s smoothness_mm tgdm_m
HISTORY = $(if $(call has,sex),male) $(call has,age) $(if $(call has,dominant),dominant_affected) \
    $(if $(call has,stroke_date),days_since_stroke) sessions_so_far
KINEMATIC = $(ARM) $(sort $(GAME) $(call has,difficulty performance))
LOGGED = $(filter days_% sessions_%,$(HISTORY)) $(filter-out performance,$(KINEMATIC))
CHRONICITY = $(if $(call has,stroke_date),chronic acute)
FIRST_ORDER = $(HISTORY) $(KINEMATIC)
SECOND_ORDER = $(CHRONICITY) $(addprefix diff_,$(ARM) $(GAME)) $(LOGGED:%=log_%)
VARIABLES = $(FIRST_ORDER) $(SECOND_ORDER)

define_male = like(sex, "m*")
define_dominant_affected = like(dominant, "l*") == like(affected, "l*")
define_days_since_stroke = floor(days(date)) - floor(days(stroke_date))
define_chronic = days_since_stroke > 365
define_acute = days_since_stroke <= 90
define_log_difficulty = log1p(difficulty)
definition = $(or $(define_$1),$(if $(filter log_%,$1),log($(1:log_%=%))))
definitions = $(foreach name,$1,$(if $(call definition,$(name)),'$(name) = $(call definition,$(name))'))

one_hand = $(call gather,$*,$1) | \
    kcut --rename 'j_$1_$(LATERAL)_*=j_lateral_*' \
        --rename window_range_$1_$(LATERAL)_$(RANGE_WINDOW)=window_range_m \
        --rename window_speed_$(SPEED_WINDOW)=window_speed_m_s \
        $(if $(filter $(FORWARD),$(directions_$*)),--rename 'j_$1_$(FORWARD)_*=j_forward_*') | \
    kjoin --on subject,session --unmatched drop -f $(call list,affected $(GAME:%=%_$1)) $< | \
    keval 'arm = like(affected, "$2*") ? "affected" : "other"' \
        $(foreach name,$(GAME),'$(name) = $(name)_$1') \
        'work_area_m2 = area' 'distance_m = distance' 'peak_speed_m_s = peak_speed' \
        'smoothness_mm = 1000 * j_lateral_$(SMOOTHNESS_SIGMA)' 'tgdm_m = j_lateral_$(TGDM_SIGMA)' | \
    kcut -f 'subject,session,arm,$(call list,$(ARM) $(GAME)),window_range_m,window_speed_m_s,j_*'

$(TASKS:%=$(OUT)/%.arms.tsv): $(OUT)/%.arms.tsv: $(OUT)/kept.tsv \
    $$(call results,$$*,left) $$(call results,$$*,right)
	$(call only_if,grep -q '^$*\s' $<) $(noting) \
	{ $(call one_hand,left,l); $(call one_hand,right,r); } | $(stack) $(save)

$(TASKS:%=$(OUT)/%.variables.tsv): $(OUT)/%.variables.tsv: $(OUT)/%.arms.tsv $(OUT)/kept.tsv
	$(call only_if,test -s $<) $(noting) \
	kpair --by arm --levels affected,other $< | \
	    kcut --drop 'pair,arm_*,diff_j_*,diff_window_*,*_2' | kcut --rename '*_1=*' | \
	    kjoin --on subject,session $(OUT)/kept.tsv | keval $(call definitions,$(VARIABLES)) | \
	    kcut -f 'subject,session,date,rate_hz,$(call list,$(VARIABLES)),window_*,j_*' $(save)

include results.mk
