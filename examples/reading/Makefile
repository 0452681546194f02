# The reading study: the severity of ataxia from the eyes' movements while a passage is read, after
# Oubre et al. (2025). See kine-reading(7). This file goes from recordings to measures, clinic.mk
# on to the model and the tests, and figures.mk to what the report shows.

STUDY = reading
KINE ?= $(abspath $(dir $(or $(shell command -v ksim),../../build/bin/ksim))..)
include $(KINE)/share/kine/study.mk

SHELL = /usr/bin/env
.SHELLFLAGS = $(LAUNCH) bash -e -o pipefail -c
.DELETE_ON_ERROR:

# The messages that mark the passage. In a file without them, each block is a page of the reading.
FROM = PASSAGE_START
TO = PASSAGE_END

# Poor recordings: seconds, percent of the samples, percent of the screen, metres, and counts.
MIN_DURATION = 5
MAX_BAD = 20
MARGIN = 20
MAX_SWAY = 0.1
MIN_SACCADES = 40
MIN_SWEEPS = 4

# Events are labelled by the tracker or by kdetect. Velocity is filtered at CUTOFF Hz.
LABELS = tracker
CUTOFF = 100
ORDER = 7

# The rules for events, in seconds and in degrees, and the way that the script runs.
BLINK_MARGIN = 0.1
MIN_SACCADE_DURATION = 0.006
MIN_DISPLACEMENT = 0.5
SWEEP = 15
SCRIPT = left-to-right

# The clinical table's words for the two groups, and for the controls that the model learns from.
CONTROL = control
PATIENT = ataxia
TRAIN_ON = clinic

# The BARS at which mid and high severity begin, and how the Lasso's penalties are drawn.
MID = 8
HIGH = 16
GRID = even

# How many people a model needs, and a group or a correlation; and how many diagnoses are drawn.
MIN_PATIENTS = 10
MIN_GROUP = 3
DIAGNOSES = 6

values = $(foreach name,$1,$(name)=$($(name)))
MEASURING := $(call remember,measuring,$(origin FROM) $(call values,FROM TO MIN_DURATION MAX_BAD \
    MARGIN MAX_SWAY LABELS CUTOFF ORDER BLINK_MARGIN MIN_SACCADE_DURATION MIN_DISPLACEMENT SWEEP SCRIPT))
COUNTING := $(call remember,counting,$(call values,MIN_SACCADES MIN_SWEEPS))
$(if $(filter tracker kdetect,$(LABELS)),,$(error LABELS is tracker or kdetect, not $(LABELS)))
$(if $(filter left-to-right right-to-left,$(SCRIPT)),,\
    $(error SCRIPT is left-to-right or right-to-left, not $(SCRIPT)))

# Begins a recipe whose warnings are expected. They go to a file, and are shown if it fails.
noting = exec 3>&2 2> $@.notes; trap '[ $$? = 0 ] || cat $@.notes >&3' EXIT;

# A recording is SUBJECT/VISIT.asc, or SUBJECT.asc for a person's only visit.

FILES := $(patsubst $(DATA)/%,%,$(sort $(wildcard $(DATA)/*.[aA][sS][cC] $(DATA)/*/*.[aA][sS][cC])))
FOUND := $(call remember,found,$(FILES))
ROWS = $(foreach name,$(FILES),$(name):$(subst /,:,$(basename $(name)))$(if $(findstring /,$(name)),,:1))

# The join of the table with itself refuses two files of one visit.
$(OUT)/recordings.tsv: $(FOUND)
	$(if $(FILES),,$(error $(DATA) has no recordings such as P01.asc or P01/2.asc; see kine-reading(7)))
	$(file > $@.list,file:subject:visit $(ROWS))
	tr ' :' '\n\t' < $@.list > $@.part
	kjoin --on subject,visit --prefix same_ $@.part $@.part > /dev/null
	mv $@.part $@

# Each recording is cut to the passage, if it marks one, and judged. Then its events are cleaned
# and measured. make works on several recordings at once, so each filter takes one thread.

MARKED = $(if $(filter file,$(origin FROM)),$(shell grep -lwF '$(FROM)' $<),$(FROM))
PASSAGE = $(if $(MARKED),--from '$(FROM)' $(if $(TO),--to '$(TO)'))
LAST_REPEAT = --last-of block,trial
QUALITY = --min-duration $(MIN_DURATION) --max-bad $(MAX_BAD) --margin $(MARGIN) \
    --max-sway $(MAX_SWAY) $(if $(MARKED),$(LAST_REPEAT))
DETECT = $(if $(filter kdetect,$(LABELS)),| kdetect -j 1)
DIRECTION = $(if $(filter right-to-left,$(SCRIPT)),--right-to-left)
EVENT = file,passage,block,eye,event,onset,offset,duration,displacement,peak_speed

# A file on which a filter fails is dropped too: it has no events, and the message is the reason.
or_drop_it = || { grep -q '^\#error' $(EACH).part && \
    { printf 'block\teye\treason\n'; sed -n 's/^\#error /NA\tNA\t/p' $(EACH).part; } > $(EACH).poor && \
    echo $(EVENT) | kcut > $(EACH).part; }
naming_it = exec 2> >(sed '/ stopped because /d; s|^|$*: |' >&2);
EACH = $(OUT)/each/$*

$(OUT)/each/%.events $(OUT)/each/%.poor: private LAUNCH = $(RUN)
$(OUT)/each/%.events $(OUT)/each/%.poor: $(DATA)/% $(MEASURING)
	mkdir -p $(@D); $(naming_it) \
	kasc -j 1 $(PASSAGE) < $< | \
	    kgazeqc -j 1 $(QUALITY) --rejected $(EACH).poor | \
	    kdegrees -j 1 $(DETECT) | \
	    kcut -j 1 -f block,eye,t,x_deg,event | \
	    kderiv -j 1 -f x_deg | \
	    kbutter -j 1 -f d_x_deg --cutoff $(CUTOFF) --order $(ORDER) | \
	    ksaccade -j 1 --blink-margin $(BLINK_MARGIN) --min-duration $(MIN_SACCADE_DURATION) \
	        --min-displacement $(MIN_DISPLACEMENT) --sweep $(SWEEP) $(DIRECTION) | \
	    keval 'file = "$*"' 'passage = "$(if $(MARKED),between messages,whole blocks)"' | \
	    kcut -f $(EVENT) > $(EACH).part $(or_drop_it); \
	mv $(EACH).part $(EACH).events

$(FILES:%=$(OUT)/each/%.rejected): $(OUT)/each/%.rejected: $(OUT)/each/%.poor $(OUT)/each/%.events
	keval 'file = "$*"' $< | kcut -f file,block,eye,reason $(save)

# The recordings' tables are stacked. Their names come from a file, as they may be thousands.

stack = xargs -x -n 100000 -s 1000000 kcut < $@.list

$(OUT)/poor.tsv: $(FILES:%=$(OUT)/each/%.rejected) $(OUT)/recordings.tsv
	$(file > $@.list,$(filter %.rejected,$^))
	$(stack) $(save)

$(OUT)/events.tsv: $(FILES:%=$(OUT)/each/%.events) $(OUT)/recordings.tsv $(OUT)/poor.tsv
	$(file > $@.list,$(filter %.events,$^))
	$(noting) $(stack) | kjoin --on file $(OUT)/recordings.tsv | kcut -f 'file,subject,visit,*' $(save)

# An eye's pages are taken together. Each set of measures is a table: the 28 features, the pooled
# 13 of the ablation, and the comparative measures.

$(OUT)/features.tsv $(OUT)/pooled.tsv $(OUT)/comparative.tsv: $(OUT)/%.tsv: $(OUT)/events.tsv $(COUNTING)
	kreading -g file,subject,visit,eye --keep passage --set $* --min-saccades $(MIN_SACCADES) \
	    --min-sweeps $(MIN_SWEEPS) --rejected $(OUT)/$*.rejected $< $(save)

$(OUT)/dropped.tsv: $(OUT)/poor.tsv $(OUT)/features.tsv
	keval 'block = "all"' $(OUT)/features.rejected | kcut -f file,block,eye,reason | kcut $< - $(save)

# The counts before the rules on counts: on each page, and in all.

$(OUT)/pages.tsv: $(OUT)/events.tsv
	$(noting) kreading -g file,eye,block --min-saccades 0 --min-sweeps 0 $< | \
	    keval 'n_saccade = n_progressive + n_regression + n_sweep' | kcut -f 'file,eye,block,n_*' $(save)

$(OUT)/counts.tsv: $(OUT)/pages.tsv
	ksummary -g file,eye -f 'n_*' --stats sum --plain $< $(save)

include clinic.mk figures.mk
