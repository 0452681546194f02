# The reach study: how far the elbow's motion is from the nearest healthy person's, after Lackritz et
# al. (2021). See kine-reach(7). This file goes from recordings to each person's measures and
# mixtures; results.mk goes on to the distances and statistics, and report.mk shows them.

STUDY = reach
KINE ?= $(abspath $(dir $(or $(shell command -v ksim),../../build/bin/ksim))..)
include $(KINE)/share/kine/study.mk

SHELL = /usr/bin/env
.SHELLFLAGS = $(LAUNCH) bash -e -o pipefail -c
.DELETE_ON_ERROR:

# A lab has sensors, or clusters of markers with a static trial. READ holds options for kread.
LAB := $(if $(wildcard $(DATA)/*_static.*),markers,sensors)
READ =

ifeq ($(LAB),sensors)
PATTERN = {subject}/{target}_{trial}.*
SCAPULA = acromion
UPPER = upper
FOREARM = forearm
HAND = hand
else ifeq ($(LAB),markers)
PATTERN = ADL{subject}{target}{trial}.csv
STATIC = ADL{subject}_static.csv
UPPER = RUAR
FOREARM = RLAR
SHOULDER = RGTH
ELBOW = RLEP,RMEP
WRIST = RSPR,RSPU
else
$(error LAB is sensors or markers, not $(LAB))
endif

# The longest gap to fill, in seconds, and the filter.
MAX_GAP = 0.05
CUTOFF = 6
ORDER = 3

# A reach lasts while the forearm's speed stays above this share of its peak, for HOLD seconds.
THRESHOLD = 0.1
HOLD = 0.1

# The good trials that a mixture needs, its sizes, and its covariance floor.
MIN_TRIALS = 2
COMPONENTS = 2:25
FLOOR = 1e-3

# The highest Fugl-Meyer scores of severe and of moderate impairment.
SEVERE = 30
MODERATE = 50

# The patients that a model needs, and any to leave out of the fits to the severe.
MIN_PATIENTS = 8
OUTLIERS =

comma = ,
list = $(subst $() ,$(comma),$(strip $1))
values = $(foreach name,$1,$(name)=$($(name)))
table = $(firstword $(wildcard $(DATA)/$1.tsv $(DATA)/$1.csv))

# Joins tables that have one header.
stack = awk 'NR == 1 { header = $$0 } NR == 1 || $$0 != header'

# Begins a recipe whose warnings are expected. They go to a file, and are shown if it fails.
noting = exec 3>&2 2> $@.notes; trap '[ $$? = 0 ] || cat $@.notes >&3' EXIT;

# Ends a pipeline that bad data may stop: its result is then the #error line alone. A program that
# is missing or killed is no fault of the data.
save_or_error = > $@.part || { [[ ! $${PIPESTATUS[*]} =~ 12.|13.|143 ]]; \
    error=$$(grep '^\#error' $@.part); echo "$$error" > $@.part; }; mv $@.part $@

# What the folder holds. The pattern says whose each recording is.

CLINICAL := $(call table,clinical)
STRETCHES := $(call table,stretches)
FAILURES := $(call table,failures)

matching = $(patsubst $(DATA)/%,%,$(wildcard $(DATA)/$(shell sed 's/{[^}]*}/*/g' <<< '$1')))
STATICS := $(if $(STATIC),$(call matching,$(STATIC)))
FILES := $(filter-out $(STATICS) $(notdir $(CLINICAL) $(STRETCHES) $(FAILURES)),\
    $(sort $(call matching,$(PATTERN))))

READY := $(if $(filter ksim,$(SOURCE)),$(wildcard $(OUT)/simulated.mk),yes)
ifneq ($(and $(READY),$(if $(filter clean,$(MAKECMDGOALS)),,yes)),)
$(if $(FILES),,$(error $(DATA) has no recordings named $(PATTERN); see kine-reach(7)))
$(shell mkdir -p $(OUT)/people $(OUT)/report)
$(file > $(OUT)/files,$(FILES))
INDEX := $(shell export PATH='$(PATH)'; xargs kread --index --keys '$(PATTERN)' < $(OUT)/files | \
    $(stack) | kcut -f subject,target,file | sed 1d | tr '\t' :)
$(if $(filter 0,$(.SHELLSTATUS)),,$(error PATTERN must give each recording a subject, target and trial))
endif

# An entry of the index is subject:target:file. The paper's targets come first, in its order.
PAPER_TARGETS = NC FC CL IL
part = $(word $1,$(subst :, ,$2))
SUBJECTS := $(sort $(foreach entry,$(INDEX),$(call part,1,$(entry))))
TARGETS := $(sort $(foreach entry,$(INDEX),$(call part,2,$(entry))))
TARGETS := $(filter $(TARGETS),$(PAPER_TARGETS)) $(filter-out $(PAPER_TARGETS),$(TARGETS))
INDEX := $(foreach target,$(TARGETS),\
    $(foreach entry,$(INDEX),$(if $(findstring :$(target):,$(entry)),$(entry))))
$(foreach entry,$(INDEX),$(eval files_$(call part,1,$(entry)) += $(call part,3,$(entry)))\
    $(eval subject_$(call part,3,$(entry)) = $(call part,1,$(entry))))

READING := $(call remember,reading,$(call values,LAB READ PATTERN STATIC SCAPULA UPPER FOREARM HAND \
    SHOULDER ELBOW WRIST MAX_GAP CUTOFF ORDER))
JUDGING := $(call remember,judging,$(FAILURES) $(call values,THRESHOLD HOLD MIN_TRIALS))
FITTING := $(call remember,fitting,$(call values,COMPONENTS FLOOR))

# Each recording is read and filtered. Landmarks give its angle at once, but functional joint
# centres wait for all of the person's trials.

read = (cd $(DATA) && exec kread $(READ) $1)
filtered = $(call read,--keys '$(PATTERN)' -f '$(call list,$1)' $*) | \
    kresample --max-gap $(MAX_GAP) | kbutter --cutoff $(CUTOFF) --order $(ORDER)
elbow = kangle --poses humerus,radius --extension --name elbow | \
    kcut -f 'subject,target,trial,t,$(POINT)_?,elbow'

ifeq ($(LAB),sensors)
POINT = $(FOREARM)
JOINTS = --joint shoulder=$(SCAPULA),$(UPPER) --joint elbow=$(UPPER),$(FOREARM) \
    --joint wrist=$(FOREARM),$(HAND) --bones humerus,radius
one_recording = $(call filtered,$(addsuffix _*,$(SCAPULA) $(UPPER) $(FOREARM) $(HAND)))
one_person = kjoint $(JOINTS) $1 | $(elbow)
else
POINT = wrist
JOINTS = --joint shoulder=$(UPPER):$(SHOULDER) --joint elbow=$(UPPER):$(ELBOW) \
    --joint wrist=$(FOREARM):$(WRIST) --bones humerus,radius
static = $(subst {subject},$(subject_$*),$(STATIC))
calibration = $(wildcard $(DATA)/$(static)) \
    $(call remember,people/$(subject_$*).static,$(filter $(static),$(STATICS)))
one_recording = $(call filtered,$(addsuffix *,$(subst +, ,$(UPPER) $(FOREARM)))) | \
    kjoint --static <($(call read,$(static))) $(JOINTS) | $(elbow)
one_person = kcut $1
endif

recordings = $(patsubst %,$(OUT)/recordings/%.tsv,$1)
$(call recordings,$(FILES)): private LAUNCH = $(RUN)
$(call recordings,$(FILES)): $(OUT)/recordings/%.tsv: $(DATA)/% $$(calibration) $(READING)
	[ -d $(@D) ] || mkdir -p $(@D); $(noting) $(one_recording) $(save_or_error)

# From here on a target is one person's.

each = $(SUBJECTS:%=$(OUT)/people/%.$1.tsv)
own = $(call recordings,$(files_$*))
$(foreach step,angles timing reaches traces models,$(call each,$(step))): private LAUNCH = $(RUN)

$(call each,angles): $(OUT)/people/%.angles.tsv: $$(own) $$(call remember,people/$$*.files,$$(files_$$*))
	$(noting) $(call one_person,$$(grep -lv '^#error' $(own)) < /dev/null) $(save_or_error)

onset = konset --point $(POINT) --threshold $(THRESHOLD) --hold $(HOLD)
flaw = missing(onset) && missing(offset) ? "no whole movement" : \
    missing(onset) ? "the movement began before the recording, or in a gap" : \
    missing(offset) ? "a gap or the end of the recording cuts the reach off" : \
    missing(elbow) && t >= onset && t <= offset ? "a gap during the reach" : NA

$(call each,timing): %.timing.tsv: %.angles.tsv $(JUDGING)
	$(noting) $(onset) < $< | kjoin $< - | keval 'reason = $(flaw)' | \
	    ksummary -g subject,target,trial -f onset,offset,reason --stats first --plain | \
	    keval 'reason = missing(reason) ? "kept" : reason' $(save_or_error)

# A trial's verdict is the first of these: it can't be read; the lab logged a failure; its timing.
index = kread --index --keys '$(PATTERN)' $(files_$*)
verdicts = keval 'number = missing(number(trial)) ? trial : number(trial)' | \
    kcut -f subject,target,number,trial,reason
error_or_na = sed 's/^\#error //;t;s/.*/NA/'
too_few = same(reason, "kept") && sum(same(reason, "kept")) < $(MIN_TRIALS) ? \
    "under $(MIN_TRIALS) good trials to this target" : reason

$(call each,trials): $(OUT)/people/%.trials.tsv: $(OUT)/people/%.timing.tsv $(FAILURES)
	$(noting) { paste <($(index)) <(echo reason; head -qn 1 $(own) | $(error_or_na)) | $(verdicts); \
	    $(if $(FAILURES),kwhere 'subject == "$*"' $(FAILURES) | \
	        keval 'reason = missing(event) ? "logged" : concat("logged: ", event)' | $(verdicts);) \
	    if grep -q '^#error' $<; then \
	        $(index) | kjoin <(printf 'subject\treason\n$*\t'; $(error_or_na) $<); \
	    else cat $<; fi | $(verdicts); } | $(stack) | \
	    ksummary -g subject,target,number -f trial,reason --stats first --plain | kcut --drop number | \
	    keval -g target 'reason = $(too_few)' $(save)

# These are empty for a person with no good trial.
$(call each,reaches): %.reaches.tsv: %.angles.tsv %.trials.tsv
	$(noting) if grep -q $$'\tkept$$' $*.trials.tsv; then \
	    kwhere 'same(reason, "kept")' $*.trials.tsv | kjoin --unmatched drop $< - | \
	    $(onset) --crop | kcut -f subject,target,trial,t,elbow; fi $(save)

$(call each,measures): %.measures.tsv: %.reaches.tsv
	if [ -s $< ]; then kreach -f elbow --cropped $<; fi $(save)

$(call each,traces): %.traces.tsv: %.reaches.tsv
	if [ -s $< ]; then kscale -f elbow $< | kgrnn -f elbow; fi $(save)

$(call each,models): %.models.tsv: %.traces.tsv $(FITTING)
	if [ -s $< ]; then kgmmfit -f t,elbow --components $(COMPONENTS) --floor $(FLOOR) $<; fi $(save)

include results.mk report.mk
