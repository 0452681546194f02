# The report's tables and figures, each under the name that report.html gives it.

show = kshow --html --caption

# $(call when,NEEDS,PARTS) is the parts, if the data support all that they need.
when = $(if $(filter-out $(SUPPORTED:can_%=%),$1),,$2)
PARTS = $(addprefix $(OUT)/,kept.html rules.html dropped.html traces.svg summary.html displacements.svg counts.svg \
    $(or $(call when,groups,groups.html),pages.html each.html) \
    $(call when,people,people.html) \
    $(call when,age age_error,ages.html) \
    $(call when,excluded,excluded.html) \
    $(call when,excluded signs,signs.html) \
    $(call when,severity,severity.svg anova.html post_hoc.html directions.svg traversal.html) \
    $(call when,model,scores.svg group_scores.svg tests.html errors.html coefficients.html \
        ablation.html counts_bars.svg $(if $(filter prom_%,$(COLUMNS)),surveys.html)) \
    $(call when,model eyes,eyes.svg) \
    $(call when,model change,change.svg) \
    $(call when,model oculomotor,oculomotor.svg subscores.html counts_oculomotor.svg) \
    $(call when,model speech,speech.svg) \
    $(call when,model diagnoses,diagnoses.svg))

# Recordings.

$(OUT)/kept.html: $(OUT)/visits.tsv
	keval 'kept = eyes == 0 ? "neither eye" : eyes == 1 ? "one eye" : "both eyes"' \
	        'clinical = control ? "control" : !patient ? "unknown" : missing(bars) ? "patient, no BARS" : "patient"' $< | \
	    ksummary -g clinical,kept,passage --stats rows | kcut --rename rows=recordings | \
	    $(show) 'Recordings, and the part of them that was taken as the passage' $(save)

RULE = like(reason, "too short*") ? "too short" : like(reason, "repeated*") ? "repeated later" : \
    like(reason, "too many bad*") ? "lost or off the screen" : like(reason, "head*") ? "head movement" : \
    like(reason, "too few*") ? "too few saccades or sweeps" : "could not be measured"

$(OUT)/rules.html: $(OUT)/dropped.tsv
	keval 'rule = $(RULE)' $< | ksummary -g rule --stats rows | kcut --rename rows=dropped | \
	    $(show) "Times that each rule dropped an eye's recording" $(save)

$(OUT)/dropped.html: $(OUT)/dropped.tsv
	$(show) 'What was dropped, and why' $< $(save)

$(OUT)/each/%.trace: $(DATA)/% $(MEASURING) $(OUT)/one_eye.tsv
	$(noting) kasc $(PASSAGE) < $< | kgazeqc $(QUALITY) | kdegrees | \
	    keval 'file = "$*"' | kcut -f file,block,eye,t,x_deg | \
	    kjoin --on file,eye --unmatched drop -f group $(OUT)/one_eye.tsv | kwhere 'block == min(block)' | \
	    keval 't = t - min(t)' 'recording = missing(group) ? file : concat(file, " (", group, ")")' | \
	    kcut -f recording,t,x_deg $(save)

$(OUT)/traces.svg: $(EXAMPLES:%=$(OUT)/each/%.trace) $(OUT)/supported.mk
	$(noting) kplot -g recording -y x_deg --facet recording --columns 1 --size 960x480 \
	    --xlabel 'Time (s)' --ylabel 'Horizontal gaze (degrees)' $(filter %.trace,$^) $(save)

$(OUT)/pages.html: $(OUT)/pages.tsv $(OUT)/features.tsv
	$(noting) kjoin --on file,eye --unmatched drop -f passage $^ | kcut --drop passage | $(show) 'Saccades on each page' $(save)

$(OUT)/each.html: $(OUT)/one_eye.tsv
	kcut -f file,eye,n_saccade,regression_pct,saccade_frequency,fixation_duration_mean $< | \
	    $(show) 'Measures of each recording; the rest are in comparative.tsv' $(save)

$(OUT)/summary.html: $(OUT)/features.tsv
	$(noting) ksummary --long -f '*_mean,*_cv,*_pct,*_frequency' --stats n,mean,sd,min,max $< | \
	    kcut --rename column=feature,n=eyes | $(show) 'The 28 features' $(save)

# People.

$(OUT)/included.tsv: $(OUT)/people.tsv
	kwhere 'status == "included"' $< $(save)

$(OUT)/people.html: $(OUT)/included.tsv
	$(noting) kcut <(kwhere control $< | keval 'diagnosis = "$(CONTROL)"') \
	        <(kwhere patient $< | keval 'diagnosis = "all $(PATIENT)"') \
	        <(kwhere 'patient && !missing(diagnosis)' $<) | \
	    keval 'female = 100 * like(sex, "f*")' 'oculomotor = bars_oculomotor' 'seen_again = visits_kept > 1' | \
	    ksummary -g diagnosis -f seen_again,female,age,bars,oculomotor --stats rows,sum,mean,min,max | \
	    keval 'female_pct = round(mean_female)' \
	        'age = concat(round(mean_age), " (", round(min_age), " to ", round(max_age), ")")' \
	        'bars = concat(round(mean_bars, 1), " (", round(min_bars, 1), " to ", round(max_bars, 1), ")")' \
	        'oculomotor = concat(round(mean_oculomotor, 2), " (", min_oculomotor, " to ", max_oculomotor, ")")' | \
	    kcut -f diagnosis,n=rows,seen_again=sum_seen_again,female_pct,age,bars,oculomotor | \
	    $(show) 'Table 1. The people included: mean (range)' $(save)

TWO_GROUPS = kcut -f measure=field,n_1,mean_1,sd_1,n_2,mean_2,sd_2,effect,p

$(OUT)/ages.html: $(OUT)/included.tsv
	kcompare -f age --by group --levels $(PATIENT),$(CONTROL) --test mann-whitney $< | \
	    $(TWO_GROUPS) --rename effect=auc | \
	    $(show) 'Ages of patients (1) and controls (2), by the Mann-Whitney test' $(save)

$(OUT)/excluded.html: $(OUT)/people.tsv
	$(noting) kwhere patient $< | kcompare -f bars,bars_oculomotor --by status --levels excluded,included | \
	    $(TWO_GROUPS) --rename effect=d | \
	    $(show) "Excluded (1) and included (2) patients, by Welch's t" $(save)

$(OUT)/signs.html: $(OUT)/people.tsv
	$(noting) kwhere patient $< | kcompare -f intrusions,nystagmus --by status --test chi2 | \
	    kcut -f sign=field,n,chi2=statistic,df,phi=effect,p | $(show) 'Signs and exclusion' $(save)

# The comparative measures.

$(OUT)/groups.html: $(OUT)/one_eye.tsv
	$(noting) kcompare -f '$(COMPARATIVE)' --by group --levels $(PATIENT),$(CONTROL) $< | \
	    $(TWO_GROUPS) --rename effect=d | \
	    $(show) "Table 2. Patients (1) and controls (2), by Welch's t" $(save)

boxes = kplot --kind box -x severity --order control,low,mid,high --pairs $(OUT)/post_hoc.tsv --xlabel Severity
$(OUT)/severity.svg: $(OUT)/one_eye.tsv $(OUT)/post_hoc.tsv
	$(noting) $(boxes) -y '$(COMPARATIVE)' --columns 3 $< $(save)

$(OUT)/directions.svg: $(OUT)/one_eye.tsv $(OUT)/post_hoc.tsv
	$(noting) $(boxes) -y n_progressive,n_regression $< $(save)

# As in the paper, pairs are bracketed only where the test of all groups is significant.
$(OUT)/post_hoc.tsv: $(OUT)/games-howell.tsv $(OUT)/anova.tsv
	$(noting) kjoin --on field -f p --prefix anova_ $^ | keval 'p = max(p, anova_p)' $(save)

$(OUT)/anova.html: $(OUT)/anova.tsv
	kcut -f measure=field,n,F=statistic,df,df2,eta2=effect,p $< | $(show) "Severity groups, by Welch's ANOVA" $(save)

$(OUT)/post_hoc.html: $(OUT)/games-howell.tsv
	$(noting) kwhere 'level_1 == "control" && level_2 == "low"' $< | keval 'effect = -effect' | \
	    kcut -f measure=field,control=mean_1,low=mean_2,d=effect,p | \
	    $(show) 'Low severity against controls, by the Games-Howell test' $(save)

$(OUT)/traversal.html: $(OUT)/traversal.tsv
	kcut -f field,with,n,r,p <(kcorr -f n_progressive,n_regression $<) <(kcorr -f '*_degrees' $<) | \
	    $(show) 'Going forwards and going back' $(save)

# The composite score.

SCORES = $(OUT)/features.scores.tsv
PATIENTS = $(OUT)/features.patients.tsv
against_bars = kplot --kind scatter -x bars -y composite --identity --xlabel 'BARS total' --ylabel 'Composite score'

$(OUT)/tests.html: $(OUT)/features.tests.tsv
	$(show) 'Tests of the composite score' $< $(save)

$(OUT)/errors.html: $(PATIENTS)
	kscore --outcome bars -f composite $< | kcut -f n,missing,rmse,mae,bias,r,r2 | \
	    $(show) 'Its error in patients, in points of BARS' $(save)

$(OUT)/scores.svg: $(PATIENTS)
	$(against_bars) --size 440x420 $< $(save)

$(OUT)/group_scores.svg: $(SCORES)
	$(noting) kplot --kind box -x group -y composite --order $(CONTROL) --xlabel Group --ylabel 'Composite score' \
	    --size 380x420 $< $(save)

$(OUT)/eyes.svg: $(OUT)/features.both_eyes.tsv
	$(noting) kplot --kind scatter -x predicted_1 -y predicted_2 --color group --identity \
	    --xlabel 'Score of the left eye' --ylabel 'Score of the right eye' --size 520x420 $< $(save)

$(OUT)/change.svg: $(OUT)/features.changes.tsv
	kplot --kind scatter -x composite_1 -y composite_2 --identity \
	    --xlabel 'Score at one visit' --ylabel 'Score at the next' --size 440x420 $< $(save)

$(OUT)/oculomotor.svg $(OUT)/speech.svg: $(OUT)/%.svg: $(SCORES)
	$(noting) keval 'level = control ? "control" : bars_$*' $< | \
	    kplot --kind box -x level -y composite --order control,0,0.5,1,1.5,2,2.5,3,3.5,4 \
	        --xlabel 'BARS $*' --ylabel 'Composite score' --size 480x380 $(save)

$(OUT)/subscores.html: $(PATIENTS)
	$(noting) keval 'all_but_bars_oculomotor = bars - bars_oculomotor' 'all_but_bars_speech = bars - bars_speech' $< | \
	    kcorr -f 'bars_*' --with 'composite,all_but_*' | \
	    kwhere 'with == "composite" || with == concat("all_but_", field)' | \
	    kcut -f subscore=field,with,n,r,p | \
	    $(show) 'Subscores against the composite score, and against the rest of BARS' $(save)

# Of diagnoses that are equally frequent, the first met is taken.
$(OUT)/diagnoses.svg: $(PATIENTS) $(OUT)/included.tsv
	$(noting) kwhere 'patient && !like(diagnosis, "other*")' $(OUT)/included.tsv | \
	    ksummary -g diagnosis --stats rows | kwhere 'rank(row() / 1e6 - rows) <= $(DIAGNOSES)' | \
	    kjoin --on diagnosis --unmatched drop $< - | \
	    $(against_bars) --facet diagnosis --fit linear --columns 3 $(save)

$(OUT)/surveys.html: $(PATIENTS)
	kcorr -f 'prom_*' --with composite $< | kcut -f survey=field,n,r,p | \
	    $(show) 'Table 3. Patient-reported measures and the composite score' $(save)

$(OUT)/coefficients.html: $(OUT)/features.folds.tsv
	kwhere '!like(term, "(*")' $< | ksummary -g term -f estimate | \
	    keval 'mean = round(mean_estimate, 2)' 'sd = round(sd_estimate, 2)' \
	        'rank = mean_estimate == 0 ? NA : round(rank(-abs(mean_estimate)))' | \
	    kcut -f feature=term,folds=n_estimate,mean,sd,rank | \
	    $(show) 'Supplementary Table 1. Points of BARS for each SD of a feature' $(save)

$(OUT)/ablation.html: $(OUT)/features.tests.tsv $(OUT)/pooled.tests.tsv
	kjoin --on test -f effect,p --prefix pooled_ $^ | $(show) 'With saccade classes, and with all saccades pooled' $(save)

# The supplement's figures, of each eye before the rules on counts.

$(OUT)/displacements.svg: $(OUT)/events.tsv $(OUT)/visits.tsv $(OUT)/supported.mk
	$(noting) kwhere 'event != "fixation"' $< | kjoin --on file -f group $(OUT)/visits.tsv | \
	    kplot --kind histogram -x displacement --density --vline $(SWEEP) $(call when,groups,--color group) \
	        --bins 60 --xlabel 'Displacement of a saccade (degrees)' --size 760x340 $(save)

$(OUT)/counts.svg: $(OUT)/counts.tsv $(COUNTING)
	{ kplot --kind histogram -x n_saccade --vline $(MIN_SACCADES) --xlabel Saccades --size 480x320 $<; \
	  kplot --kind histogram -x n_sweep --vline $(MIN_SWEEPS) --xlabel Sweeps --size 480x320 $<; } $(save)

$(OUT)/patient_counts.tsv: $(OUT)/counts.tsv $(OUT)/visits.tsv
	$(noting) kjoin --on file $^ | kwhere patient $(save)

AGAINST_bars = --kind scatter -x bars --xlabel 'BARS total' --size 480x320
AGAINST_oculomotor = --kind box -x bars_oculomotor --xlabel 'BARS oculomotor' --size 480x320

$(OUT)/counts_bars.svg $(OUT)/counts_oculomotor.svg: $(OUT)/counts_%.svg: $(OUT)/patient_counts.tsv
	$(noting) { kplot $(AGAINST_$*) -y n_saccade --hline $(MIN_SACCADES) --ylabel Saccades $<; \
	  kplot $(AGAINST_$*) -y n_sweep --hline $(MIN_SWEEPS) --ylabel Sweeps $<; } $(save)
