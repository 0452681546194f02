# The report's tables and figures, each of which report.html names.

R = $(OUT)/report
PARTS = $(addprefix $(R)/,people.html counts.html reasons.html dropped.html angles.svg traces.svg \
    mixtures.html common.html common.svg \
    $(if $(STRETCHES),stretches.svg) \
    $(if $(DISTANCES),distances.svg) \
    $(if $(and $(DISTANCES),$(call kept,$(PATIENTS)),$(call has,fma)),impairment.svg) \
    $(if $(MIXED),groups.html groups_fit.html groups_pairs.html) \
    $(if $(and $(MIXED),$(COVARIATES)),covariates.html) \
    $(if $(SPASTICITY),wald.html pairs.html curves.html curves.svg))

show = kshow --html --caption '$1' $(save)
IMPAIRMENTS = severe moderate mild
GROUPS = $(if $(CONTROLS),control) $(if $(PATIENTS),stroke)
plot = kplot --order $(call list,$(TARGETS) $1)

# $(call mean_sd,GROUPS,COLUMNS,DECIMALS) is a table of "mean (SD)".
mean_sd = ksummary -g $1 -f $(call list,$2) --stats rows,n,mean,sd | \
    keval $(foreach name,$2,'$(name) = n_$(name) < 2 ? fixed(mean_$(name), $3) : \
        concat(fixed(mean_$(name), $3), " (", fixed(sd_$(name), $3), ")")') | \
    kcut -f $1,people=rows,$(call list,$2)

HISTORY = $(strip $(call has,age tsrt fma days_since_stroke))
$(R)/people.html: $(OUT)/people.tsv
	$(noting) $(if $(HISTORY),cat $< | $(call mean_sd,group,$(HISTORY),1),\
	    ksummary -g group -f subject --stats n $< | kcut -f group,people=n_subject) \
	    $(if $(call has,sex),| kjoin <(ksummary -g group -f male --stats sum --plain $<)) | \
	    $(call show,People)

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
	$(noting) kwhere 'row() <= 4' $(OUT)/tsrt.tsv | kcut -f subject | kjoin --on subject --many $< | \
	    kplot --kind scatter -x velocity -y angle --facet subject --columns 4 --fit linear --vline 0 \
	    --size 960x280 --xlabel 'Stretch velocity (°/s)' --ylabel 'Threshold angle (°)' $(save)

# Figure 2 shows the first person of each group. $(call examples,STEP) is their tables.
examples = for subject in $$(ksummary -g group -f subject --stats first $< | sed 1d | cut -f 2); \
    do cat $(OUT)/people/$$subject.$1.tsv; done | $(stack)

$(R)/angles.svg: $(OUT)/summary.tsv
	$(noting) $(call examples,reaches) | $(call plot) -y elbow --facet subject,target --color subject --columns 4 \
	    --xlabel 'Time (s)' --ylabel 'Elbow extension (°)' $(save)

$(R)/traces.svg: $(OUT)/summary.tsv
	$(noting) $(call examples,traces) | $(call plot) -y elbow --mixture <($(call examples,models)) --facet subject,target \
	    --columns 4 --free x --xlabel 'Scaled time (s)' --ylabel 'Scaled elbow extension' $(save)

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

$(R)/impairment.svg: $(OUT)/stroke.tsv
	$(noting) $(call boxes,$(DIVERGENCES),impairment,$(IMPAIRMENTS),--outliers) $(save)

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
    keval 'chi2 = fixed(statistic, 2)' \
        'chi2 = p < 0.05 ? concat(chi2, p < 0.001 ? "***" : p < 0.01 ? "**" : "*") : chi2' | kcut -f measure,$1=chi2

$(R)/wald.html: $(OUT)/spasticity.fit.tsv $(OUT)/spasticity.anova.tsv
	cat $< $(foreach term,$(WALD_TERMS),| kjoin --on measure <($(call wald,$(term)))) | \
	    kcut -f measure,$(call list,$(WALD_TERMS)),r2_marginal,r2_conditional,n | \
	    $(call show,Wald chi-square of each term)

$(R)/pairs.html: $(OUT)/patients.tsv
	$(noting) $(call mixed,$(SPASTICITY_TERMS)) --table pairs --factor target $< | $(contrasts) | \
	    $(call show,Pairs of targets in patients)

$(R)/curves.html: $(OUT)/curves.tsv
	kcut -f measure,patients,F=statistic,df,df2,p,n $< | $(call show,Quadratic against linear fits)

# $(call curve,MEASURE,CONDITION,CURVE,WIDTH) is some panels of Figure 6.
curve = kwhere '$2' $< | kplot --kind scatter -x tsrt -y $1 --facet patients --color impairment \
    --order $(call list,$(IMPAIRMENTS)) --fit $3 --one-fit --size $4x280 \
    --xlabel 'TSRT (°)' --ylabel '$(label_$1)';

$(R)/curves.svg: $(OUT)/subsets.tsv
	$(noting) { $(foreach name,$(CURVED),$(call curve,$(name),patients != "severe",quadratic,600) \
	    if grep -q $$'\tsevere$$' $<; then $(call curve,$(name),patients == "severe",linear,370) fi;) } $(save)
