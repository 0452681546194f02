# From each person's measures and mixtures to the cohort's tables, distances and statistics.

# What the data can support.

clinical = $(if $(CLINICAL),$(shell export PATH='$(PATH)'; $1))
COLUMNS := $(call clinical,kcut $(CLINICAL) | sed -n 1p | tr A-Z a-z) $(if $(STRETCHES),tsrt)
has = $(foreach name,$1,$(firstword $(filter $(name),$(COLUMNS))))
members = $(filter $(SUBJECTS),$(call clinical,\
    keval 'member = like(group, "$1")' $(CLINICAL) | \
    kcut -f member$(comma)subject | sed -n 's/^1\t//p'))
CONTROLS := $(if $(CLINICAL),$(call members,control),$(SUBJECTS))
PATIENTS := $(call members,stroke)

# That hangs on who has good trials to each target, so make judges them and then starts again.
# With -n or -q it goes by what it knows.
LETTERS := $(filter-out --%,$(firstword -$(MAKEFLAGS)))
ifneq ($(findstring n,$(LETTERS))$(findstring q,$(LETTERS)),)
-include $(OUT)/kept.mk
else ifdef SUBJECTS
include $(OUT)/kept.mk
$(OUT)/kept.mk: $(OUT)/trials.tsv
	sed -n 's/\(.*\)\t\(.*\)\t.*\tkept$$/kept_\2 += \1/p' $< | uniq $(save)
endif

kept = $(sort $(filter $1,$(foreach target,$(TARGETS),$(kept_$(target)))))
COMPARED := $(foreach target,$(TARGETS),\
    $(and $(filter $(CONTROLS),$(kept_$(target))),$(word 2,$(kept_$(target))),$(target)))
DISTANCES := $(strip $(COMPARED))
MIXED := $(and $(word 2,$(COMPARED)),$(word $(MIN_PATIENTS),$(call kept,$(PATIENTS))))
SPASTICITY := $(and $(MIXED),$(call has,fma),$(call has,tsrt))
COVARIATES := $(strip $(call has,age days_since_stroke country sex))

ANALYSING := $(call remember,analysing,$(SUBJECTS) $(CLINICAL) $(STRETCHES) \
    $(call values,SEVERE MODERATE MIN_PATIENTS OUTLIERS))

# The cohort's tables.

$(OUT)/trials.tsv: $(call each,trials) $(ANALYSING)
	$(stack) $(call each,trials) > $@.part
	grep -q $$'\tkept$$' $@.part || \
	    { echo 'No trial can be used:'; kshow $@.part | sed -n 1,6p; false; } >&2
	mv $@.part $@

$(OUT)/measures.tsv $(OUT)/models.tsv: $(OUT)/%.tsv: $$(call each,$$*) $(OUT)/people.tsv
	$(noting) $(stack) $(call each,$*) | kjoin --on subject -f group $(OUT)/people.tsv | \
	    kcut -f 'group,*' $(save)

# The tonic stretch reflex threshold is the angle at which a stretch of no velocity would be answered.
$(OUT)/tsrt.tsv: $(STRETCHES) $(ANALYSING)
	klmm -g subject --formula 'angle ~ velocity' $< | kwhere 'like(term, "(intercept)")' | \
	    kcut -f subject,tsrt=estimate,se,n $(save)

impairment = fma <= $(SEVERE) ? "severe" : fma <= $(MODERATE) ? "moderate" : "mild"

$(OUT)/people.tsv: $(CLINICAL) $(if $(STRETCHES),$(OUT)/tsrt.tsv) $(ANALYSING)
	$(if $(filter-out $(CONTROLS) $(PATIENTS),$(SUBJECTS)),$(error $(CLINICAL) must give the group, \
	    control or stroke, of the subjects $(filter-out $(CONTROLS) $(PATIENTS),$(SUBJECTS))))
	$(if $(word 2,$(filter tsrt,$(COLUMNS))),$(error Give tsrt in $(CLINICAL) or $(STRETCHES), not both))
	$(noting) printf '%s\n' subject $(SUBJECTS) | \
	    $(if $(CLINICAL),kjoin --on subject $(CLINICAL) | keval 'group = lower(group)',keval 'group = "control"') \
	    $(if $(STRETCHES),| kjoin --on subject -f tsrt $(OUT)/tsrt.tsv) \
	    $(if $(call has,sex),| keval 'male = like(sex, "m*")') \
	    $(if $(call has,fma),| keval 'impairment = $(impairment)') $(save)

# Each model's distance to the nearest control's for the same target, but never to its own.
$(OUT)/controls.tsv: $(OUT)/models.tsv
	kwhere 'group == "control"' $< $(save)

$(OUT)/khellinger.tsv $(OUT)/kkld.tsv: $(OUT)/%.tsv: $(OUT)/models.tsv $(OUT)/controls.tsv
	$(noting) $* --reference $(OUT)/controls.tsv --nearest $< $(save)

# A row for each person and target.
COMMON = movement_time final_angle mean_velocity peak_velocity velocity_peaks
DIVERGENCES = hellinger log_bkld
by_target = ksummary -g group,subject,target --plain

$(OUT)/summary.tsv: $(addprefix $(OUT)/,measures.tsv models.tsv $(if $(DISTANCES),khellinger.tsv kkld.tsv))
	$(noting) $(by_target) -f $(call list,$(filter-out final_angle,$(COMMON)) sparc ldlj) --stats mean,rows $< | \
	    kjoin <($(by_target) -f final_angle --stats circmean $<) | \
	    kjoin <($(by_target) -f component --stats max $(OUT)/models.tsv) | \
	    $(if $(DISTANCES),kjoin -f hellinger $(OUT)/khellinger.tsv | kjoin -f '*bkld' $(OUT)/kkld.tsv |) \
	    kcut --rename rows=trials,component=components | kjoin $(OUT)/people.tsv $(save)

# The same with a row for each measure, so that one formula serves them all.
long = { $(foreach name,$1,keval 'measure = "$(name)"' 'value = $(name)' $<;) } | $(stack)

$(OUT)/everyone.tsv: $(OUT)/summary.tsv
	$(call long,components $(DIVERGENCES)) $(save)

$(OUT)/patients.tsv: $(OUT)/summary.tsv
	$(call long,$(DIVERGENCES) $(COMMON)) | kwhere 'group == "stroke"' $(save)

$(OUT)/stroke.tsv: $(OUT)/summary.tsv
	kwhere 'group == "stroke"' $< $(save)

# Mixed models: REML, with an intercept for each person.

mixed = klmm -g measure --formula 'value ~ $1 + (1|subject)'
GROUP_TERMS = group * target
SPASTICITY_TERMS = fma + target + tsrt + fma:tsrt + target:tsrt
MODELS = $(addprefix $(OUT)/,$(foreach table,anova fit,groups.$(table).tsv spasticity.$(table).tsv))

$(filter $(OUT)/groups.%,$(MODELS)): $(OUT)/groups.%.tsv: $(OUT)/everyone.tsv
	$(noting) $(call mixed,$(GROUP_TERMS)) --table $* $< $(save)

$(filter $(OUT)/spasticity.%,$(MODELS)): $(OUT)/spasticity.%.tsv: $(OUT)/patients.tsv
	$(noting) $(call mixed,$(SPASTICITY_TERMS)) --table $* $< $(save)

# Is a measure a parabola in TSRT, or a line?

CURVED = $(DIVERGENCES) mean_velocity
SUBSETS = all non_severe severe
is_all = 1
is_non_severe = fma > $(SEVERE)
is_severe = fma <= $(SEVERE) $(foreach subject,$(OUTLIERS),&& subject != "$(subject)")

$(OUT)/subsets.tsv: $(OUT)/stroke.tsv
	$(noting) { $(foreach set,$(SUBSETS),kwhere '$(is_$(set))' $< | keval 'patients = "$(set)"';) } | \
	    $(stack) $(save)

$(OUT)/curves.tsv: $(OUT)/subsets.tsv
	$(noting) $(call long,$(CURVED)) | \
	    klmm -g measure,patients --formula 'value ~ tsrt + tsrt^2' --against 'value ~ tsrt' $(save)
