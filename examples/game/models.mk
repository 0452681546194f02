# The models. Each has a table, a score, and options for ktanhfit.

NOISES = score double linear
MODELS = fm $(NOISES) selected cahai barthel change whac

CANDIDATES = $(filter-out %days_since_stroke %sessions_so_far $(CHRONICITY),$(VARIABLES))
options_fm = -f $(call available,$(ACTIVE))
options_score = $(options_fm) --noise score
options_double = $(options_fm) --noise double
options_linear = $(options_fm) --noise linear
options_selected = -f $(call list,$(CANDIDATES)) --select $(if $(FORCED),--force $(call list,$(FORCED)))
options_cahai = $(options_fm)
options_barthel = -f $(call available,$(BARTHEL_ACTIVE)) --noise double
options_change = -f $(call list,$(call changed,$(filter $(VARIABLES),$(ACTIVE))))
options_whac = --one-of 'j_lateral_*' --one-of 'j_forward_*'

table_change = changes
table_whac = whac.scored
outcome_cahai = cahai
outcome_barthel = barthel
outcome_change = change_fm
threshold_change = $(MDC)

input = $(OUT)/$(or $(table_$1),spheroids.scored).tsv
outcome = $(or $(outcome_$1),fm)
fit = ktanhfit --outcome $(call outcome,$1) $(options_$1) < $(call input,$1)
score = kscore --outcome $(call outcome,$*) --threshold $(or $(threshold_$*),median)

$(MODELS:%=$(OUT)/%.model.tsv): $(OUT)/%.model.tsv: $$(call input,$$*)
	$(noting) $(call fit,$*) $(save)

$(MODELS:%=$(OUT)/%.fitted.tsv): $(OUT)/%.fitted.tsv: $(OUT)/%.model.tsv $$(call input,$$*)
	$(noting) kpredict --model $^ $(save)

# No patient is on both sides of a split, and variables and sigmas are chosen within each fold.
$(MODELS:%=$(OUT)/%.left-out.tsv): $(OUT)/%.left-out.tsv: $$(call input,$$*)
	$(noting) $(call fit,$*) --cv subject $(save)

$(OUT)/selected.halves.tsv: REPEATS := $(SELECTION_REPEATS)
$(MODELS:%=$(OUT)/%.halves.tsv): $(OUT)/%.halves.tsv: $$(call input,$$*)
	$(noting) $(call fit,$*) --cv subject --split half --repeats $(REPEATS) --each-repeat $(save)

scores = $(foreach way,$(or $(ways_$1),fitted left-out),$(OUT)/$1.$(way).tsv)
ways_selected = fitted halves
$(foreach model,fm $(NOISES),$(eval ways_$(model) = fitted left-out $(call can,halves)))
MEASURES = n,rmse,r,r2,accuracy

$(MODELS:%=$(OUT)/%.scores.tsv): $(OUT)/%.scores.tsv: $$(call scores,$$*)
	$(noting) { $(foreach table,$^,$(score) $(table) | \
	    keval 'predictions = "$(table:$(OUT)/$*.%.tsv=%)"';) } | \
	    $(stack) $(save)

notes = sed -E 's/&/\&amp;/g; s/</\&lt;/g; s|^ktanhfit: (.*)|<p>$1: \1.</p>|' $2.notes
$(MODELS:%=$(OUT)/%.html): $(OUT)/%.html: $(OUT)/%.model.tsv $(OUT)/%.scores.tsv
	{ kcut -f term,estimate,se,center,scale $< | $(show) 'The model of $(call outcome,$*)'; \
	    kcut -f predictions,$(MEASURES)$(if $(threshold_$*),$(comma)positives$(comma)tpr) $(word 2,$^) | \
	        $(show) 'How well it predicts'; \
	    $(call notes,Note,$<); } $(save)

$(MODELS:%=$(OUT)/%.svg): $(OUT)/%.svg: $(OUT)/%.left-out.tsv
	$(noting) kplot -x $(call outcome,$*) -y predicted --identity --equal --size 440x420 \
	    --ylabel 'predicted with the patient left out' $< $(save)

$(OUT)/noise.html: $(patsubst %,$(OUT)/%.scores.tsv,fm $(NOISES))
	{ $(foreach model,fm $(NOISES),keval 'model = "$(model:fm=covariate)"' $(OUT)/$(model).scores.tsv;) } | \
	    $(stack) | kcut -f model,predictions,$(MEASURES) | $(show) 'How well each predicts' $(save)

$(OUT)/noise-terms.html: $(NOISES:%=$(OUT)/%.model.tsv)
	{ kcut -f model,term,estimate,se $^ | $(show) 'The other models'; \
	    $(foreach model,$(NOISES),$(call notes,In the $(model) model,$(OUT)/$(model).model.tsv);) } $(save)

$(OUT)/selection.svg: $(call input,selected)
	$(noting) $(call fit,selected) --explain selection | \
	    keval 'step = concat("step ", step)' 'candidate = chosen ? "chosen" : "passed over"' | \
	    kplot --kind scatter -x step -y rmse --color candidate --ylabel 'RMSE of 50/50 validation' $(save)

# Eqs. 1 and 2: the Fugl-Meyer score as guessed from another scale.
top_cahai = 91
top_barthel = 100
$(OUT)/rescaled.html: $(OUT)/spheroids.scored.tsv
	$(noting) { $(foreach scale,$(call can,cahai barthel),keval 'predicted = $(scale) * 66 / $(top_$(scale))' $< | \
	    kscore --outcome fm | keval 'from = "$(scale)"';) } | $(stack) | kcut -f from,$(MEASURES) | \
	    $(show) 'fm from another scale, rescaled' $(save)

$(OUT)/fm-cahai.svg: $(OUT)/fm.fitted.tsv $(OUT)/cahai.fitted.tsv
	$(noting) { keval 'scores = "rated"' $< | kcut -f scores,fm,cahai; \
	    kjoin --on subject,session -f predicted --prefix cahai_ $^ | keval 'scores = "predicted"' | \
	        kcut -f scores,fm=predicted,cahai=cahai_predicted; } | $(stack) | \
	    kplot --kind scatter -x cahai -y fm --color scores $(save)

# Test and retest, by the model fitted here and by the published one.
$(OUT)/retest.tsv: $(OUT)/retests.tsv $(if $(call can,fm),$(OUT)/fm.model.tsv)
	$(noting) { $(if $(call can,fm),kpredict --model $(word 2,$^) $< | keval 'model = "fitted here"';) \
	    $(call estimates,$(call can,rgs-fm)) } | \
	    $(stack) | kcut -f model,subject,couple=pair,member,predicted | \
	    kpair -g model,subject,couple --by member --levels 1,2 | \
	    kcut -f model,subject,test=predicted_1,retest=predicted_2 $(save)

$(OUT)/retest.html: $(OUT)/retest.tsv
	$(noting) kicc -g model -f test,retest $< | kwhere 'form == "ICC2"' | \
	    kjoin --on model <(keval -g model 'rms_difference = sqrt(mean((retest - test)^2))' $< | \
	        ksummary -g model -f rms_difference --stats first --plain) | \
	    kcut -f model,pairs=n,icc,low,high,rms_difference,sem,mdc | \
	    $(show) 'Test against retest' $(save)

$(OUT)/retest.svg: $(OUT)/retest.tsv
	$(noting) kplot -x test -y retest --facet model --identity --equal $< $(save)
