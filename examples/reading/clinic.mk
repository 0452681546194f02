# From each recording's measures and the clinical table to the paper's model and its tests.

CLINICAL := $(firstword $(wildcard $(DATA)/clinical.tsv $(DATA)/clinical.csv))
COLUMNS := $(if $(CLINICAL),$(shell '$(KINE)/bin/kcut' $(CLINICAL) | sed -n 1p | tr 'A-Z ' a-z_))
ANALYSING := $(call remember,analysing,$(CLINICAL) $(call values,CONTROL PATIENT TRAIN_ON MID HIGH \
    GRID SEED MIN_PATIENTS MIN_GROUP DIAGNOSES))

# Each recording gets its clinical row. A column that the table lacks is NA, so that all later rules
# see one shape. With no groups, those who have a BARS are patients.

KNOWN = date group recruited diagnosis sex age hand nystagmus intrusions bars bars_rated \
    bars_oculomotor bars_speech
LACKING = $(patsubst %,'% = NA',$(filter-out $(COLUMNS),$(KNOWN)))
UNGROUPED = $(if $(filter group,$(COLUMNS)),0,1)
BY_VISIT = subject,visit
KEYS = $(if $(filter visit,$(COLUMNS)),$(BY_VISIT),subject)
JOIN = $(if $(CLINICAL),| kjoin --on $(KEYS) $(CLINICAL))
WHEN = $(if $(filter date,$(COLUMNS)),date,visit)

$(OUT)/eyes_kept.tsv: $(OUT)/features.tsv $(OUT)/dropped.tsv
	test $$(wc -l < $<) -gt 1 || { kshow --caption 'No recording is left:' $(OUT)/dropped.tsv >&2; false; }
	ksummary -g file --keep passage --stats rows $< | kcut --rename rows=eyes $(save)

$(OUT)/joined.tsv: $(OUT)/recordings.tsv $(OUT)/eyes_kept.tsv $(CLINICAL) $(ANALYSING)
	$(noting) kjoin --on file $< $(OUT)/eyes_kept.tsv $(JOIN) | \
	    keval 'eyes = missing(eyes) ? 0 : eyes' $(LACKING) \
	        'control = !missing(group) && like(group, "$(CONTROL)")' \
	        'patient = $(UNGROUPED) ? !missing(bars) : !missing(group) && like(group, "$(PATIENT)")' \
	        'group = patient ? "$(PATIENT)" : control ? "$(CONTROL)" : group' \
	        'bars = !patient ? NA : missing(bars_rated) ? bars : bars * 30 / bars_rated' \
	        'severity = control ? "control" : bars < $(MID) ? "low" : bars < $(HIGH) ? "mid" : "high"' \
	        'target = control ? 0 : bars' \
	        'train = patient || control && (missing(recruited) || like(recruited, "$(TRAIN_ON)"))' | \
	    kcut --drop bars_rated $(save)

# A clinical table that would give wrong results stops the run.
MISTAKE = !missing(group) && !patient && !control ? concat(group, " is neither CONTROL nor PATIENT") : \
    missing(bars) ? NA : bars < 0 || bars > 30 ? concat("BARS is from 0 to 30, not ", bars) : \
    "$(KEYS)" == "subject" && row() > 1 ? "several visits need the column visit" : NA

$(OUT)/visits.tsv: $(OUT)/joined.tsv
	$(noting) keval -g subject 'mistake = $(MISTAKE)' $< | \
	    kwhere '!missing(mistake)' | kcut -f subject,visit,mistake > $(OUT)/mistakes.tsv
	test $$(wc -l < $(OUT)/mistakes.tsv) = 1 || { kshow --caption $(CLINICAL) $(OUT)/mistakes.tsv >&2; false; }
	kcut $< $(save)

# A person is included if any recording of theirs is, and is described at the first such visit.
$(OUT)/people.tsv: $(OUT)/visits.tsv
	$(noting) keval -g subject 'visits_kept = sum(eyes > 0)' \
	        'status = visits_kept > 0 ? "included" : "excluded"' $< | \
	    kwhere 'eyes > 0 || status == "excluded"' | \
	    kwhere -g subject 'missing(min(days(date))) || days(date) == min(days(date))' | \
	    kwhere -g subject 'row() == 1' $(save)

# The comparative measures are of the eye on the dominant hand's side, or else of the other.

COMPARATIVE = n_saccade,saccade_*,regression_pct,fixation_*

$(OUT)/one_eye.tsv: $(OUT)/comparative.tsv $(OUT)/visits.tsv
	$(noting) kcut --drop passage $< | kjoin --on file,subject,visit $(OUT)/visits.tsv | \
	    kwhere 'eyes == 1 || eye == (!missing(hand) && like(hand, "l*") ? "left" : "right")' $(save)

$(OUT)/anova.tsv $(OUT)/games-howell.tsv: $(OUT)/%.tsv: $(OUT)/one_eye.tsv
	$(noting) kwhere -g severity '!missing(severity) && n(eyes) >= $(MIN_GROUP)' $< | \
	    kcompare -f '$(COMPARATIVE),n_progressive,n_regression' --by severity --test $* $(save)

$(OUT)/traversal.tsv: $(OUT)/events.tsv $(OUT)/one_eye.tsv
	$(noting) keval 'progressive_degrees = event == "progressive" ? displacement : 0' \
	        'regression_degrees = event == "regression" ? displacement : 0' $< | \
	    ksummary -g file,eye -f '*_degrees' --stats sum --plain | \
	    kjoin --on file,eye $(OUT)/one_eye.tsv - $(save)

# The Lasso, with each person left out in turn and its penalty chosen among the others. Each eye is
# a row, and a recording's composite score is the mean of its eyes' predictions. In these rules, %
# is the set of measures: features, or pooled for the ablation.

FIELDS_features = *_mean,*_cv,*_pct,*_frequency
FIELDS_pooled = *_mean,*_cv,*_frequency

$(OUT)/%.eyes.tsv $(OUT)/%.folds.tsv: $(OUT)/%.tsv $(OUT)/visits.tsv
	$(noting) kjoin --on file -f group,target,train $< $(OUT)/visits.tsv | \
	    klasso --outcome target -f '$(FIELDS_$*)' --train train --cv subject \
	        --grid $(GRID) --seed $(SEED) --models $(OUT)/$*.folds.tsv | \
	    kcut -f file,subject,visit,eye,group,predicted > $(OUT)/$*.part
	mv $(OUT)/$*.part $(OUT)/$*.eyes.tsv

$(OUT)/%.scores.tsv: $(OUT)/%.eyes.tsv $(OUT)/visits.tsv
	$(noting) ksummary -g file -f predicted --stats mean $< | kcut --rename mean_predicted=composite | \
	    kjoin --on file $(OUT)/visits.tsv | keval 'error = abs(composite - bars)' $(save)

$(OUT)/%.patients.tsv: $(OUT)/%.scores.tsv
	kwhere patient $< $(save)

$(OUT)/%.both_eyes.tsv: $(OUT)/%.eyes.tsv
	$(noting) kpair -g file --by eye --levels left,right -f predicted --keep group $< $(save)

$(OUT)/%.changes.tsv: $(OUT)/%.patients.tsv
	$(noting) kpair -g subject --by $(WHEN) --consecutive -f composite $< $(save)

# The tests of a composite score. Each gives one row, and those that the data support are stacked.

TESTS = model eyes change groups subclinical recruitment oculomotor speech age_error age
as_r = | keval 'measure = "r"' | kcut -f test,measure,n,effect=r,p
as_auc = | keval 'measure = "AUC"' | kcut -f test,measure,n,effect,p

$(OUT)/%.model.test: $(OUT)/%.patients.tsv
	kcorr -f composite --with bars $< | keval 'test = "patients: score and BARS"' $(as_r) $(save)

$(OUT)/%.oculomotor.test: $(OUT)/%.patients.tsv
	kcorr -f composite --with bars_oculomotor $< | \
	    keval 'test = "patients: score and BARS oculomotor"' $(as_r) $(save)

$(OUT)/%.speech.test: $(OUT)/%.patients.tsv
	kcorr -f composite --with bars_speech $< | keval 'test = "patients: score and BARS speech"' $(as_r) $(save)

$(OUT)/%.age_error.test: $(OUT)/%.patients.tsv
	kcorr -f error --with age $< | keval 'test = "patients: absolute error and age"' $(as_r) $(save)

$(OUT)/%.age.test: $(OUT)/%.scores.tsv
	kwhere control $< | kcorr -f composite --with age | keval 'test = "controls: score and age"' $(as_r) $(save)

$(OUT)/%.eyes.test: $(OUT)/%.both_eyes.tsv
	kicc -f predicted_1,predicted_2 $< | kwhere 'form == "ICC2"' | \
	    keval 'test = "left eye and right eye"' 'measure = "ICC"' | kcut -f test,measure,n,effect=icc,p $(save)

$(OUT)/%.change.test: $(OUT)/%.changes.tsv
	kcompare -f diff_composite --test one-sample --alternative greater $< | \
	    keval 'test = "patients: rise between visits"' 'measure = "d"' | kcut -f test,measure,n,effect,p $(save)

$(OUT)/%.groups.test: $(OUT)/%.scores.tsv
	kwhere 'patient || control' $< | kcompare -f composite --by patient --levels 1,0 --test mann-whitney | \
	    keval 'test = "patients against controls"' $(as_auc) $(save)

$(OUT)/%.subclinical.test: $(OUT)/%.scores.tsv
	$(noting) kwhere 'control || patient && bars_oculomotor == 0' $< | \
	    kcompare -f composite --by patient --levels 1,0 --test mann-whitney | \
	    keval 'test = "patients with no oculomotor signs against controls"' $(as_auc) $(save)

$(OUT)/%.recruitment.test: $(OUT)/%.scores.tsv
	kwhere control $< | kcompare -f composite --by train --levels 0,1 --test mann-whitney | \
	    keval 'test = "other controls against those trained on"' $(as_auc) $(save)

# What the data can support is known only now, so make writes it down and starts again.

$(OUT)/supported.mk: $(OUT)/people.tsv $(OUT)/one_eye.tsv
	$(noting) keval 'kept = status == "included"' 'rated = kept && !missing(bars)' \
	        'can_people = sum(kept && (patient || control)) > 0' \
	        'can_groups = min(sum(kept && patient), sum(kept && control)) >= $(MIN_GROUP)' \
	        'controls = sum(kept && control) >= $(MIN_GROUP)' \
	        'low = sum(rated && severity == "low") >= $(MIN_GROUP)' \
	        'mid = sum(rated && severity == "mid") >= $(MIN_GROUP)' \
	        'high = sum(rated && severity == "high") >= $(MIN_GROUP)' \
	        'can_severity = controls + low + mid + high >= 2' \
	        'can_model = sum(rated) >= $(MIN_PATIENTS) && sd(rated ? bars : NA) > 0' \
	        'can_eyes = sum(eyes == 2) >= $(MIN_GROUP)' \
	        'can_change = sum(patient && visits_kept > 1) >= $(MIN_GROUP)' \
	        'can_subclinical = can_groups && sum(rated && bars_oculomotor == 0) > 0' \
	        'can_recruitment = min(sum(kept && control && train), sum(kept && control && !train)) >= $(MIN_GROUP)' \
	        'can_oculomotor = n(rated ? bars_oculomotor : NA) >= $(MIN_GROUP) && sd(rated ? bars_oculomotor : NA) > 0' \
	        'can_speech = n(rated ? bars_speech : NA) >= $(MIN_GROUP) && sd(rated ? bars_speech : NA) > 0' \
	        'can_age_error = n(rated ? age : NA) >= $(MIN_GROUP)' \
	        'can_age = n(kept && control ? age : NA) >= $(MIN_GROUP)' \
	        'can_diagnoses = sum(rated && !like(diagnosis, "other*")) >= $(MIN_GROUP)' \
	        'can_excluded = min(sum(rated), sum(!kept && !missing(bars))) >= $(MIN_GROUP)' \
	        'can_signs = sum(patient && !missing(nystagmus) || patient && !missing(intrusions)) >= $(MIN_PATIENTS)' $< | \
	    ksummary --long -f 'can_*' --stats max | kwhere 'max' | \
	    keval 'make = concat("SUPPORTED += ", column)' | kcut -f make | sed 1d > $@.part
	$(noting) keval 'order = control ? (row() == min(control ? row() : NA) ? -100 : 100) : missing(bars) ? 0 : -bars' \
	        $(OUT)/one_eye.tsv | kwhere 'rank(order + row() / 1e9) <= 2' | \
	    keval 'make = concat("EXAMPLES += ", file)' | kcut -f make | sed 1d >> $@.part
	mv $@.part $@

ifneq ($(MAKECMDGOALS),clean)
ifneq ($(if $(filter ksim,$(SOURCE)),$(wildcard $(OUT)/simulated.mk),real),)
include $(OUT)/supported.mk
endif
endif

DONE = $(filter $(SUPPORTED:can_%=%),$(TESTS))
$(OUT)/%.tests.tsv: $(addprefix $(OUT)/%.,$(DONE:=.test)) $(OUT)/supported.mk
	kcut $(filter %.test,$^) $(save)

.SECONDARY: $(foreach set,features pooled,$(addprefix $(OUT)/$(set).,$(DONE:=.test) \
    eyes.tsv folds.tsv scores.tsv patients.tsv both_eyes.tsv changes.tsv tests.tsv))
