# What the three studies' Makefiles share. See kine-studies(7).
#
#   make                 a small simulated cohort
#   make SIZE=full       one as large as the paper's
#   make DATA=folder     your own recordings
#   make -j50 RUN=srun   each recording's steps on a Slurm cluster

SIZE ?= small
SEED ?= 1
ifeq ($(filter small full,$(SIZE)),)
$(error SIZE is small or full, not $(SIZE))
endif

# Found once: every $(shell ...) needs it, so it must not hold one.
KINE := $(KINE)
export PATH := $(KINE)/bin:$(PATH)
MAKEFLAGS += --no-builtin-rules
.DEFAULT_GOAL := report

# Ends a recipe. A result gets its name only when it is whole, so even a killed run can resume.
save = > $@.part && mv $@.part $@

# Every recipe runs through step.sh. `private OPTIONAL = yes` marks one that the data may not support.
STEP = $(KINE)/share/kine/step.sh $(if $(OPTIONAL),optional,required) $(filter $(OUT)/%,$@)

# Without DATA, make simulates a cohort and then starts again, with its files there to be listed.
ifndef DATA
OUT ?= out/simulated-$(SIZE)-$(SEED)
DATA := $(OUT)/data
SOURCE := ksim $(STUDY) --seed $(SEED) $(if $(filter full,$(SIZE)),--full)
ifneq ($(MAKECMDGOALS),clean)
include $(OUT)/simulated.mk
endif
$(OUT)/simulated.mk:
	$(SOURCE) --out $(DATA)
	touch $@
else ifneq ($(wildcard $(DATA)/.),)
OUT ?= out/$(notdir $(abspath $(DATA)))
SOURCE := $(abspath $(DATA))
else
$(error DATA=$(DATA) is not a folder)
endif

# $(call remember,NAME,TEXT) is a file that holds the text, and is newer only if that has changed.
# As a prerequisite it makes a rule notice a changed setting, or a recording that was taken away.
differ = $(subst x$(strip $1),,x$(strip $2))$(subst x$(strip $2),,x$(strip $1))
remember = $(OUT)/$1$(if $(call differ,$(file < $(OUT)/$1),$1: $2),$(file > $(OUT)/$1,$1: $2))

given = $(if $(filter command,$(origin $1)),$1=$(subst $() ,_,$(value $1)))
OVERRIDES := $(foreach name,$(filter-out RUN,$(.VARIABLES)),$(call given,$(name)))

# Results of different data never mix.
ifneq ($(MAKECMDGOALS),clean)
$(shell mkdir -p $(OUT))
ifneq ($(and $(wildcard $(OUT)/source),$(call differ,$(file < $(OUT)/source),source: $(SOURCE))),)
$(error $(OUT) holds the results of other data; choose another OUT, or make clean)
endif
SOURCE_FILE := $(call remember,source,$(SOURCE))

# A rule that depends on these is redone when the Makefile, or a variable given to make, changes.
SETTINGS := Makefile \
    $(call remember,settings,$(sort $(filter-out DATA=% OUT=% KINE=% SIZE=% SEED=%,$(OVERRIDES))))

# A step that was killed may have left half a result.
$(shell find $(OUT) -name '*.running' | sed 'p; s/.running$$//' | xargs -r rm -f)
else
remember =
endif

.PHONY: report clean
report: $(OUT)/report.html

clean:
	rm -rf $(OUT)

# A table that the folder may hold, as NAME.tsv or NAME.csv, is $(OUT)/given/NAME.tsv once it is clean.
GIVEN = $(firstword $(wildcard $(DATA)/$*.tsv $(DATA)/$*.csv))

# The report is the study's template with its PARTS, the tables and figures, set in. ksim leaves a
# file named SIMULATED among its recordings, so the label goes wherever they go.
.SECONDEXPANSION:
$(OUT)/given/%.tsv: $$(GIVEN) $$(call remember,given-$$*,$$(GIVEN))
	$(if $(GIVEN),kcut $(GIVEN),echo '#error make: the folder of data has no $*.tsv') > $@

# Make lists a folder once, so its search for that rule would miss a file just remembered.
.PRECIOUS: $(OUT)/given-%
$(OUT)/given-%: ;

PARTS = $(addprefix $(OUT)/report/,$(NAMED_PARTS))
NAMED_PARTS := $(shell sed -n 's/^@//p' report.html)
$(OUT)/report.html: report.html $$(PARTS) $$(call remember,parts,$$(PARTS))
	awk -v simulated=$(words $(wildcard $(DATA)/SIMULATED)) -v parts='$(PARTS)' -v out=$(OUT)/ \
	    -v style=$(KINE)/share/kine/report.css -f $(KINE)/share/kine/report.awk $< $(save)
	echo "The report is $@"
