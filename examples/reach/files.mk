# Lists of files: the recordings, whose they are, and each person's results. No method is here.

GLOB := $(shell sed 's/{[^}]*}/*/g' <<< '$(PATTERN)')
FILES := $(sort $(patsubst $(DATA)/%,%,$(wildcard $(DATA)/$(GLOB))))
FILES := $(filter-out $(subst {subject},%,$(STATIC)) clinical.% stretches.% failures.%,$(FILES))

# An entry of the index is subject:file.
ifneq ($(and $(FILES),$(wildcard $(MEMORY))),)
$(file > $(MEMORY)/files,$(FILES))
INDEX := $(filter-out subject:file,$(shell export PATH='$(PATH)'; \
    xargs kread --index --keys '$(PATTERN)' < $(MEMORY)/files | kcut -f subject,file | tr '\t' :))
endif
SUBJECTS := $(sort $(foreach entry,$(INDEX),$(firstword $(subst :, ,$(entry)))))

# In a rule for the person $*: their files. OWN_LIST is newer when one is added or taken away.
OWN_FILES = $(patsubst $*:%,%,$(filter $*:%,$(INDEX)))
OWN_RECORDINGS = $(OWN_FILES:%=$(OUT)/recordings/%.tsv)
OWN_LIST = $(call remember,files-$*,$(OWN_FILES))

# In a rule for the recording $*: the static trial of the person who made it.
OWNER = $(patsubst %:$*,%,$(filter %:$*,$(INDEX)))
OWN_STATIC = $(subst {subject},$(OWNER),$(STATIC))
STATIC_FOUND = $(wildcard $(DATA)/$(OWN_STATIC))
STATIC_FILE = $(STATIC_FOUND) $(call remember,static-$(OWNER),$(STATIC_FOUND))

RECORDINGS := $(FILES:%=$(OUT)/recordings/%.tsv)
ANGLES := $(SUBJECTS:%=$(OUT)/angles/%.tsv)
TIMING := $(SUBJECTS:%=$(OUT)/timing/%.tsv)
TRIALS := $(SUBJECTS:%=$(OUT)/trials/%.tsv)
REACHES := $(SUBJECTS:%=$(OUT)/reaches/%.tsv)
MEASURES := $(SUBJECTS:%=$(OUT)/measures/%.tsv)
TRACES := $(SUBJECTS:%=$(OUT)/traces/%.tsv)
MODELS := $(SUBJECTS:%=$(OUT)/models/%.tsv)

# These steps may run on a cluster, and one bad recording or person does not stop the rest.
$(RECORDINGS) $(ANGLES) $(TIMING) $(REACHES) $(TRACES) $(MODELS): private LAUNCH = $(RUN)
$(RECORDINGS) $(ANGLES) $(TIMING) $(REACHES) $(MEASURES) $(TRACES) $(MODELS): private OPTIONAL = yes

$(OUT)/subjects.tsv: $(call remember,subjects,$(PATTERN) $(SUBJECTS))
	$(if $(FILES),,$(error $(DATA) has no recordings named $(PATTERN); see kine-reach(7)))
	$(if $(SUBJECTS),,$(error PATTERN must give each recording a subject, target and trial))
	printf '%s\n' subject $(SUBJECTS) > $@
