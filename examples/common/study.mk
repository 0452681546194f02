# What the three studies' Makefiles share: where the data and the results are, when a result is out
# of date, and how the report is put together. kine-studies(7) gives the variables.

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

# Every recipe runs through step.sh. `private OPTIONAL = yes` marks one that the data may not support.
STEP = $(KINE)/share/kine/step.sh $(if $(OPTIONAL),optional,required) $(filter $(OUT)/%,$@)

# Without DATA, make simulates a cohort and then starts again, with its files there to be listed.
ifndef DATA
OUT ?= out/simulated-$(SIZE)-$(SEED)
DATA := $(OUT)/data
SOURCE := ksim $(STUDY) --seed $(SEED) $(if $(filter full,$(SIZE)),--full)
SIMULATION := $(OUT)/.make/simulated
$(SIMULATION):
	$(SOURCE) --out $(DATA)
	touch $@
else ifneq ($(wildcard $(DATA)/.),)
OUT ?= out/$(notdir $(abspath $(DATA)))
SOURCE := $(abspath $(DATA))
else
$(error DATA=$(DATA) is not a folder)
endif

# What make must know of the last run is kept here. `make clean` writes and simulates nothing.
MEMORY := $(OUT)/.make
ifneq ($(MAKECMDGOALS),clean)
$(shell mkdir -p $(MEMORY))
include $(SIMULATION)

# $(call remember,NAME,TEXT) is a file that holds the text, and is newer only if that has changed.
# As a prerequisite it makes a rule notice a changed setting, or a recording that was taken away.
differ = $(subst x$(strip $1),,x$(strip $2))$(subst x$(strip $2),,x$(strip $1))
changed = $(call differ,$(file < $(MEMORY)/$1),$1: $2)
remember = $(MEMORY)/$1$(if $(call changed,$1,$2),$(file > $(MEMORY)/$1,$1: $2))

# Make lists a folder once, so its search for a pattern rule would miss a file just remembered.
.PRECIOUS: $(MEMORY)/given-%
$(MEMORY)/given-%: ;

# Results of different data never mix.
ifeq ($(wildcard $(MEMORY)/source),)
$(file > $(MEMORY)/source,source: $(SOURCE))
else ifneq ($(call changed,source,$(SOURCE)),)
$(error $(OUT) holds the results of other data; choose another OUT, or make clean)
endif

# A rule that depends on SETTINGS is redone when the Makefile, or a variable given to make, changes.
assignment = $(if $(filter command,$(origin $1)),$1=$(subst $() ,_,$(value $1)))
OVERRIDES := $(foreach name,$(filter-out DATA OUT KINE SIZE SEED RUN,$(.VARIABLES)), \
    $(call assignment,$(name)))
SETTINGS := Makefile $(call remember,settings,$(sort $(OVERRIDES)))

# A step that was killed may have left half a result.
$(shell find $(OUT) -name '*.running' | sed 'p; s/.running$$//' | xargs -r rm -f)
endif

# $(call listed,WORDS) hands a recipe a list, such as thousands of files, that would not fit in it.
listed = $(file > $@.tmp.list,$1)$$(< $$tmp.list)

.PHONY: report clean
report: $(OUT)/report.html

clean:
	rm -rf $(OUT)

# A table that the folder may hold, as NAME.tsv or NAME.csv, is $(OUT)/given/NAME.tsv once it is clean.
GIVEN = $(firstword $(wildcard $(DATA)/$*.tsv $(DATA)/$*.csv))
.SECONDEXPANSION:
$(OUT)/given/%.tsv: $$(GIVEN) $$(call remember,given-$$*,$$(GIVEN))
	$(if $(GIVEN),kcut $(GIVEN),echo '#error make: the folder of data has no $*.tsv') > $@

# A line "@NAME" of the study's report.html stands for the part $(R)/NAME: a figure, or a table whose
# recipe ends in $(SHOW) and a caption. The data may not support any of them.
R = $(OUT)/report
PARTS := $(addprefix $(R)/,$(shell sed -n 's/^@//p' report.html))
SHOW = kshow --html --caption
$(R)/%: private OPTIONAL = yes

# ksim leaves a file named SIMULATED among its recordings, so the label goes wherever they go.
$(OUT)/report.html: report.html $(PARTS)
	awk -v simulated=$(words $(wildcard $(DATA)/SIMULATED)) -v out=$(OUT)/ \
	    -v style=$(KINE)/share/kine/report.css -f $(KINE)/share/kine/report.awk $< > $@
	echo "The report is $@"
