# From each person's measures and mixtures to the paper's tables and figures.

# What the data can support.

clinical = $(if $(CLINICAL),$(shell export PATH='$(PATH)'; $1))
COLUMNS := $(call clinical,kcut $(CLINICAL) | sed -n 1p | tr A-Z a-z) $(if $(STRETCHES),tsrt)
has = $(foreach name,$1,$(firstword $(filter $(name),$(COLUMNS))))
members = $(filter $(SUBJECTS),$(call clinical,\
    keval 'member = like(group, "$1")' $(CLINICAL) | \
    kcut -f member$(comma)subject | sed -n 's/^1\t//p'))
CONTROLS := $(if $(CLINICAL),$(call members,control),$(SUBJECTS))
PATIENTS := $(call members,stroke)

DISTANCES := $(and $(CONTROLS),$(word 2,$(SUBJECTS)))
MIXED := $(and $(DISTANCES),$(word $(MIN_PATIENTS),$(PATIENTS)),$(word 2,$(TARGETS)))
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

$(OUT)/measures.tsv $(OUT)/models.tsv: $(OUT)/%.tsv: $$(call each,$$*) $(OUT)/people.tsv | $(OUT)/trials.tsv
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
	$(noting) printf '%s\n' subject $(SUBJECTS) | \
	    $(if $(CLINICAL),kjoin --on subject $(CLINICAL) | keval 'group = lower(group)',keval 'group = "control"') \
	    $(if $(STRETCHES),| kjoin --on subject -f tsrt $(OUT)/tsrt.tsv) \
	    $(if $(call has,sex),| keval 'male = like(sex, "m*")') \
	    $(if $(call has,fma),| keval 'impairment = $(impairment)') $(save)

# Each model's distance to the nearest control's for the same target, but never to its own.
$(OUT)/controls.tsv: $(OUT)/models.tsv
	kwhere 'group == "control"' $< $(save)

$(OUT)/khellinger.tsv $(OUT)/kkld.tsv: $(OUT)/%.tsv: $(OUT)/models.tsv $(OUT)/controls.tsv
	$* --reference $(OUT)/controls.tsv --nearest $< $(save)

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

# The report's parts.

R = $(OUT)/report
PARTS = $(addprefix $(R)/,people.html counts.html reasons.html dropped.html angles.svg traces.svg \
    mixtures.html common.html common.svg \
    $(if $(STRETCHES),stretches.svg) \
    $(if $(DISTANCES),distances.svg) \
    $(if $(and $(DISTANCES),$(PATIENTS),$(call has,fma)),impairment.svg) \
    $(if $(MIXED),groups.html groups_fit.html groups_pairs.html) \
    $(if $(and $(MIXED),$(COVARIATES)),covariates.html) \
    $(if $(SPASTICITY),wald.html pairs.html curves.html $(SUBSETS:%=curves_%.svg)))

show = kshow --html --caption '$1' $(save)
PLACES = NC,FC,CL,IL
ordered = $(call list,$(foreach name,$(subst $(comma), ,$(PLACES)),$(filter $(name),$(TARGETS))) $1)
GROUPS = $(if $(CONTROLS),control) $(if $(PATIENTS),stroke)
plot = kplot $(if $(call ordered,$1),--order $(call ordered,$1))

# $(call mean_sd,GROUPS,COLUMNS,DECIMALS) is a table of "mean (SD)".
mean_sd = ksummary -g $1 -f $(call list,$2) --stats rows,n,mean,sd | \
    keval $(foreach name,$2,'$(name) = n_$(name) < 2 ? round(mean_$(name), $3) : \
        concat(round(mean_$(name), $3), " (", round(sd_$(name), $3), ")")') | \
    kcut -f $1,people=rows,$(call list,$2)

HISTORY = $(strip $(call has,age tsrt fma days_since_stroke))
$(R)/people.html: $(OUT)/people.tsv
	$(noting) $(if $(HISTORY),cat $< | $(call mean_sd,group,$(HISTORY),1),\
	    ksummary -g group -f subject --stats n $< | kcut -f group,people=n_subject) \
	    $(if $(call has,sex),| kjoin <(ksummary -g group -f male --stats sum --plain $<)) | \
	    $(call show,People: mean (SD))

with_group = kjoin --on subject -f group $< $(OUT)/people.tsv
$(R)/counts.html: $(OUT)/trials.tsv $(OUT)/people.tsv
	$(with_group) | keval 'dropped_pct = 100 * !same(reason, "kept")' | \
	    ksummary -g group,subject -f dropped_pct --stats rows,mean --plain | kcut --rename rows=trials | \
	    $(call mean_sd,group,trials dropped_pct,1) | $(call show,Trials of each person: mean (SD))

$(R)/reasons.html: $(OUT)/trials.tsv $(OUT)/people.tsv
	$(with_group) | ksummary -g group,reason -f trial --stats n | kcut -f group,verdict=reason,trials=n_trial | \
	    $(call show,Trials by verdict)

$(R)/dropped.html: $(OUT)/trials.tsv
	$(noting) kwhere '!same(reason, "kept")' $< | $(call show,Dropped trials)

$(R)/stretches.svg: $(STRETCHES) $(OUT)/tsrt.tsv
	kwhere 'row() <= 4' $(OUT)/tsrt.tsv | kcut -f subject | kjoin --on subject --many $< 2> /dev/null | \
	    kplot --kind scatter -x velocity -y angle --facet subject --columns 4 --fit linear --vline 0 \
	    --size 960x280 --xlabel 'Stretch velocity (°/s)' --ylabel 'Threshold angle (°)' $(save)

# Figure 2 shows the first person of each group. $(call examples,STEP) is their tables.
examples = for subject in $$(ksummary -g group -f subject --stats first $< | sed 1d | cut -f 2); \
    do cat $(OUT)/people/$$subject.$1.tsv; done | $(stack)

$(R)/angles.svg: $(OUT)/summary.tsv
	$(call examples,reaches) | $(plot) -y elbow --facet subject,target --color subject --columns 4 \
	    --xlabel 'Time (s)' --ylabel 'Elbow extension (°)' $(save)

$(R)/traces.svg: $(OUT)/summary.tsv
	$(call examples,traces) | $(plot) -y elbow --mixture <($(call examples,models)) --facet subject,target \
	    --columns 4 --xlabel 'Scaled time (s)' --ylabel 'Scaled elbow extension' $(save)

$(R)/mixtures.html: $(OUT)/summary.tsv
	cat $< | $(call mean_sd,group$(comma)target,components $(if $(DISTANCES),hellinger bkld log_bkld),2) | \
	    $(call show,Mixtures and their distances: mean (SD))

$(R)/common.html: $(OUT)/summary.tsv
	cat $< | $(call mean_sd,group$(comma)target,$(COMMON) sparc,2) | kcut --drop people | \
	    $(call show,Common measures: mean (SD))

label_hellinger = Hellinger distance
label_log_bkld = Log-BKLD
label_movement_time = Movement time (s)
label_final_angle = Final elbow angle (°)
label_mean_velocity = Mean elbow velocity (°/s)
label_peak_velocity = Peak elbow velocity (°/s)
label_velocity_peaks = Velocity peaks

# $(call boxes,MEASURES,COLOUR,ITS ORDER,OPTIONS) is a figure for each measure.
boxes = { $(foreach name,$1,$(call plot,$3) --kind box -x target -y $(name) --color $2 $4 \
    --size 480x320 --xlabel Target --ylabel '$(label_$(name))' $<;) }

$(R)/distances.svg: $(OUT)/summary.tsv
	$(noting) $(call boxes,$(DIVERGENCES),group,$(GROUPS),--outliers) $(save)

$(R)/common.svg: $(OUT)/summary.tsv
	$(noting) $(call boxes,$(COMMON),group,$(GROUPS),--outliers --means) $(save)

$(OUT)/stroke.tsv: $(OUT)/summary.tsv
	kwhere 'group == "stroke"' $< $(save)

$(R)/impairment.svg: $(OUT)/stroke.tsv
	$(noting) $(call boxes,$(DIVERGENCES),impairment,mild moderate severe,--outliers) $(save)

# Mixed models: REML, with an intercept for each person.

mixed = klmm -g measure --formula 'value ~ $1 + (1|subject)'
GROUP_TERMS = group * target
SPASTICITY_TERMS = fma + target + tsrt + fma:tsrt + target:tsrt
MODELS = $(addprefix $(OUT)/,$(foreach table,anova fit,groups.$(table).tsv spasticity.$(table).tsv))

$(filter $(OUT)/groups.%,$(MODELS)): $(OUT)/groups.%.tsv: $(OUT)/everyone.tsv
	$(noting) $(call mixed,$(GROUP_TERMS)) --table $* $< $(save)

$(filter $(OUT)/spasticity.%,$(MODELS)): $(OUT)/spasticity.%.tsv: $(OUT)/patients.tsv
	$(noting) $(call mixed,$(SPASTICITY_TERMS)) --table $* $< $(save)

$(R)/groups.html: $(OUT)/groups.anova.tsv
	kcut -f measure,term,chi2=statistic,df,p,n $< | $(call show,Group and target: Wald tests)

$(R)/groups_fit.html: $(OUT)/groups.fit.tsv
	kcut -f measure,r2_marginal,r2_conditional $< | $(call show,Group and target: variance explained)

contrasts = keval 'targets = concat(level_1, " - ", level_2)' | kcut -f measure,$1targets,estimate,se,df,p

$(R)/groups_pairs.html: $(OUT)/everyone.tsv
	$(noting) $(call mixed,$(GROUP_TERMS)) --table pairs --factor target --within group $< | \
	    $(call contrasts,group=within$(comma)) | $(call show,Pairs of targets in each group)

$(R)/covariates.html: $(OUT)/patients.tsv
	$(noting) { $(foreach name,$(COVARIATES),$(call mixed,$(name) * target) --table anova $<;) } | $(stack) | \
	    kwhere '!same(term, "target")' | kcut -f measure,term,chi2=statistic,df,p | \
	    $(call show,Covariates: Wald tests)

# Table 3 has a column for each term.
WALD_TERMS = fma target tsrt fma:tsrt target:tsrt
wald = kwhere 'same(term, "$1")' $(OUT)/spasticity.anova.tsv | \
    keval 'chi2 = round(statistic, 2)' \
        'chi2 = p < 0.05 ? concat(chi2, p < 0.001 ? "***" : p < 0.01 ? "**" : "*") : chi2' | kcut -f measure,$1=chi2

$(R)/wald.html: $(OUT)/spasticity.fit.tsv $(OUT)/spasticity.anova.tsv
	cat $< $(foreach term,$(WALD_TERMS),| kjoin --on measure <($(call wald,$(term)))) | \
	    kcut -f measure,$(call list,$(WALD_TERMS)),r2_marginal,r2_conditional,n | \
	    $(call show,Wald chi-square of each term)

$(R)/pairs.html: $(OUT)/patients.tsv
	$(noting) $(call mixed,$(SPASTICITY_TERMS)) --table pairs --factor target $< | $(contrasts) | \
	    $(call show,Pairs of targets in patients)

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

$(R)/curves.html: $(OUT)/curves.tsv
	kcut -f measure,patients,F=statistic,df,df2,p,n $< | $(call show,Quadratic against linear fits)

# A row of Figure 6 is empty if no patient belongs in it.
$(SUBSETS:%=$(R)/curves_%.svg): $(R)/curves_%.svg: $(OUT)/subsets.tsv
	$(noting) if grep -q $$'\t$*$$' $<; then $(foreach name,$(CURVED),kwhere 'patients == "$*"' $< | \
	    kplot --kind scatter -x tsrt -y $(name) --color impairment --order severe,moderate,mild \
	    --fit $(if $(filter severe,$*),linear,quadratic) --one-fit --size 325x290 \
	    --xlabel 'TSRT (°)' --ylabel '$(label_$(name))';) fi $(save)
