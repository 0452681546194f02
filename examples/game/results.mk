# From each session's variables to the paper's models, tables and figures.

SCALES = $(foreach scale,fm cahai barthel,$(call has,$(scale)))
available = $(call list,$(filter $(VARIABLES),$1))
show = kshow --html --caption

# Each clinical visit takes the session nearest to it; of several on one date, the first. That no
# visit has one is an error to kjoin, but here only leaves the scores out.
visits = kcut -f $(call list,subject visit_date=date $(SCALES)) $<
$(OUT)/visits.tsv: $(CLINICAL) $(OUT)/kept.tsv
	$(noting) $(visits) | \
	    kjoin --on subject --nearest visit_date=date --max-days $(COUPLING_DAYS) -f task,session \
	        <(kwhere -g subject,date 'row() == 1' $(OUT)/kept.tsv) > $@.part || \
	    { grep -q '^#error kjoin: .* no partner' $@.part; \
	      $(visits) | keval 'task = NA' 'session = NA' 'days_apart = NA' > $@.part; }; \
	mv $@.part $@

$(TASKS:%=$(OUT)/%.scored.tsv): $(OUT)/%.scored.tsv: $(OUT)/visits.tsv $(OUT)/%.variables.tsv
	$(call only_if,test -s $(word 2,$^)) $(noting) \
	kwhere 'task == "$*"' $< | \
	    kwhere -g subject,session 'abs(days_apart) == min(abs(days_apart))' | \
	    kwhere -g subject,session 'row() == 1' | kjoin --on subject,session $(word 2,$^) $(save)

FIXED = $(HISTORY) $(CHRONICITY) $(filter log_days_% log_sessions_%,$(SECOND_ORDER))
changed = $(foreach name,$1,$(if $(filter $(name),$(FIXED)),,change_)$(name))
$(OUT)/changes.tsv: $(OUT)/spheroids.scored.tsv
	$(call only_if,test -s $<) $(noting) \
	kpair -g subject --by date --min-days $(CHANGE_DAYS) -f $(call list,$(SCALES) $(VARIABLES)) $< | \
	    kcut -f $(call list,subject days_between $(foreach name,$(SCALES),initial_$(name)=$(name)_1) \
	        $(foreach name,$(FIXED),$(name)=$(name)_1) \
	        $(foreach name,$(SCALES) $(filter-out $(FIXED),$(VARIABLES)),change_$(name)=diff_$(name))) $(save)

$(OUT)/retests.tsv: $(OUT)/spheroids.variables.tsv
	$(call only_if,test -s $<) $(noting) \
	kpair -g subject --by date --max-days $(RETEST_DAYS) --disjoint --long $< $(save)

# The built-in models know smoothness only at 100 Hz, so other sessions get no estimate.
published = keval 'log_smoothness_mm = abs(rate_hz - 100) <= 20 ? log_smoothness_mm : NA' < $2 | \
    kpredict --model $1

# What the data can support is known only now, so make writes it down and starts again.
# $(call support,NAME,TABLE,COLUMN,N) holds if the column varies, and N people have it.

support = if test -s $(OUT)/$2.tsv && [ $$(kwhere '!missing($3) && sd($3) > 0' $(OUT)/$2.tsv | \
    ksummary -g subject --stats rows | sed 1d | wc -l) -ge $4 ]; then echo SUPPORTED += $1; fi;
SPHEROIDS = $(filter spheroids,$(TASKS))
RATED = $(if $(SPHEROIDS),$(SCALES))

$(OUT)/supported.mk: $(OUT)/kept.tsv $(TASKS:%=$(OUT)/%.variables.tsv) \
    $(if $(SCALES),$(TASKS:%=$(OUT)/%.scored.tsv)) \
    $(if $(SPHEROIDS),$(OUT)/retests.tsv) $(if $(RATED),$(OUT)/changes.tsv)
	$(noting) { \
	echo EXAMPLE = $$(kcut -f task,subject,session $< | sed -n 2p | tr '\t' /); \
	$(if $(SPHEROIDS),if test -s $(OUT)/spheroids.variables.tsv; then echo SUPPORTED += variables; fi; \
	    $(call support,windows,spheroids.variables,tgdm_m,$(MIN_PEOPLE)) \
	    $(call support,retest,retests,tgdm_m,$(MIN_PEOPLE)) \
	    $(foreach model,$(PUBLISHED),if $(call published,$(model),$(OUT)/spheroids.variables.tsv) > /dev/null; \
	        then echo SUPPORTED += $(model); fi;)) \
	$(foreach scale,$(RATED),$(call support,$(scale),spheroids.scored,$(scale),$(MIN_TO_FIT)) \
	    $(call support,change_$(scale),changes,change_$(scale),$(MIN_TO_FIT))) \
	$(if $(filter fm,$(RATED)),$(call support,halves,spheroids.scored,fm,$(MIN_TO_HALVE))) \
	$(if $(and $(filter whac,$(TASKS)),$(call has,fm)),$(call support,whac,whac.scored,fm,$(MIN_PEOPLE))) \
	} $(save)

ifneq ($(MAKECMDGOALS),clean)
ifneq ($(if $(filter ksim,$(SOURCE)),$(wildcard $(OUT)/simulated.mk),real),)
include $(OUT)/supported.mk
endif
endif
can = $(filter $1,$(SUPPORTED))
USABLE = $(call can,$(SCALES))
APPLIED = $(call can,$(PUBLISHED))
TESTED = $(filter $(USABLE:%=rgs-%),$(APPLIED))

# The cohort.

$(OUT)/counts.html: $(OUT)/recordings.tsv
	keval 'outcome = reason == "kept" ? reason : "dropped"' $< | \
	    ksummary -g task,outcome --stats rows | kcut --rename rows=recordings | \
	    $(show) Recordings $(save)

$(OUT)/dropped.html: $(OUT)/recordings.tsv
	$(noting) kwhere 'reason != "kept"' $< | kcut -f task,subject,session,reason | \
	    $(show) Dropped $(save)

$(OUT)/uncoupled.html: $(OUT)/visits.tsv
	$(noting) kwhere 'missing(session)' $< | kcut -f $(call list,subject visit_date $(SCALES)) | \
	    $(show) 'Clinical visits with no session within $(COUPLING_DAYS) days' $(save)

$(OUT)/smoothing.svg: $(wildcard $(DATA)/$(EXAMPLE).*) $(OUT)/supported.mk
	$(noting) for sigma in 20 0.5 0.02; do $(call trimmed,$<) | kcut -f t,recorded=right_$(LATERAL) | \
	    keval "sigma = $$sigma" 'smoothed = recorded' | kgsmooth -f smoothed --sigma $$sigma | \
	    kwhere 't < first(t) + 60' | \
	    keval 'gap = abs(recorded - smoothed)' 'widest = gap == max(gap) ? t : NA' | \
	    kwhere 'abs(t - first(widest)) < 20 * sigma'; done | $(stack) | \
	    kplot -y recorded,smoothed --facet sigma --columns 3 --free both --size 960x300 \
	        --xlabel 'time (s)' --ylabel 'lateral position (m)' $(save)

# The built-in models need no clinical scores.

estimates = $(foreach model,$1,$(call published,$(model),$<) | keval 'model = "$(model)"';)
$(OUT)/estimates.tsv: $(OUT)/spheroids.variables.tsv
	$(noting) { $(call estimates,$(APPLIED)) } | $(stack) | \
	    kcut -f 'subject,session,date,model,predicted*' $(save)

$(OUT)/estimates.html: $(OUT)/estimates.tsv
	$(noting) kwhere -g subject 'days(date) == max(days(date)) && model == "$(firstword $(APPLIED))"' $< | \
	    kcut --drop model | $(show) '$(firstword $(APPLIED)) at the last session of each patient' $(save)

$(OUT)/published.html: $(OUT)/spheroids.scored.tsv
	$(noting) { $(foreach model,$(TESTED),$(call published,$(model),$<) | \
	    kscore --outcome $(model:rgs-%=%) | keval 'model = "$(model)"';) } | $(stack) | \
	    kcut -f model,n,rmse,r,r2,accuracy,bias | \
	    $(show) 'The published models against these scores' $(save)

# Variables against scores. $(call describe,VARIABLES,SCORES) has a row a variable.

describe = $(noting) ksummary --long -f $(call list,$1) --stats n,min,max,mean,sd $< \
    $(foreach score,$2,| kjoin --on column=field <(kcorr -f $(call list,$1) --with $(score) $< | \
    kcut -f field,r_$(score:change_%=%)=r)) | \
    kcut --rename column=variable
correlogram = $(noting) kcorr -f $(call list,$1) $< | kplot --kind correlogram $(save)
DESCRIBED = $(OUT)/spheroids.$(if $(USABLE),scored,variables).tsv

$(OUT)/first-order.html: $(DESCRIBED)
	$(call describe,$(USABLE) $(FIRST_ORDER),$(USABLE)) | $(show) 'First-order variables' $(save)

$(OUT)/second-order.html: $(DESCRIBED)
	$(call describe,$(SECOND_ORDER),$(USABLE)) | $(show) 'Second-order variables' $(save)

$(OUT)/windows.html: $(DESCRIBED)
	$(call describe,window_range_m window_speed_m_s,tgdm_m smoothness_mm $(USABLE)) | \
	    $(show) 'Range over $(RANGE_WINDOW) s, and peak speed over $(SPEED_WINDOW) s' $(save)

$(OUT)/correlogram.svg: $(OUT)/spheroids.scored.tsv
	$(call correlogram,$(USABLE) $(FIRST_ORDER))

axes_spheroids = lateral
axes_whac = lateral forward
$(TASKS:%=$(OUT)/%-scan.svg): $(OUT)/%-scan.svg: $(OUT)/%.scored.tsv
	$(noting) { $(foreach axis,$(axes_$*),$(foreach sigma,$(SCAN_$*),\
	    kcorr -f j_$(axis)_$(sigma) --with $(call list,$(SCALES)) $< | \
	    keval 'axis = "$(axis)"' 'sigma = $(sigma)';)) } | \
	    $(stack) | kcut -f axis,scale=with,sigma,r | \
	    kplot --kind line --dots -x sigma -y r --log x --color scale --facet axis \
	        --xlabel 'sigma (s)' --ylabel 'r of J(sigma) with the score' $(save)

chance = kcorr -f $(call list,$1) --with $2 --shuffles $(SHUFFLES) $<
threshold = $(noting) $(call chance,$1,$(call list,$2)) | \
    ksummary -g with -f threshold,threshold_95 --stats mean --plain | \
    kcut -f score=with,sd_of_r=threshold,95th_percentile_of_abs_r=threshold_95 | \
    $(show) 'What chance gives' $(save)

$(OUT)/threshold.html: $(OUT)/spheroids.scored.tsv
	$(call threshold,$(VARIABLES),$(USABLE))

$(OUT)/chance.svg: $(OUT)/spheroids.scored.tsv
	$(noting) { $(call chance,$(VARIABLES),$(firstword $(USABLE))) | keval 'score = "as rated"' | \
	    kcut -f score,r; \
	    $(call chance,$(VARIABLES),$(firstword $(USABLE))) --explain shuffles | \
	    keval 'score = "shuffled"' | kcut -f score,r; } | \
	    $(stack) | kplot --kind histogram -x r --color score --density --bins 30 \
	        --xlabel 'r of a variable with $(firstword $(USABLE))' $(save)

CHANGES = $(call can,$(SCALES:%=change_%))
$(OUT)/changes.html: $(OUT)/changes.tsv
	$(call describe,$(CHANGES) $(CHANGES:change_%=initial_%) days_between $(call changed,$(VARIABLES)),$(CHANGES)) | \
	    $(show) 'Changes over $(CHANGE_DAYS) days or more' $(save)

$(OUT)/change-threshold.html: $(OUT)/changes.tsv
	$(call threshold,$(call changed,$(VARIABLES)),$(CHANGES))

$(OUT)/change-correlogram.svg: $(OUT)/changes.tsv
	$(call correlogram,$(CHANGES) $(call changed,$(FIRST_ORDER)))

include models.mk

# The parts of the report, by what each needs.

PARTS = $(addprefix $(OUT)/,counts.html dropped.html smoothing.svg \
    $(if $(SCALES),uncoupled.html) \
    $(if $(call can,variables),first-order.html second-order.html) \
    $(if $(call can,windows),windows.html) \
    $(if $(APPLIED),estimates.html) \
    $(if $(TESTED),published.html) \
    $(if $(USABLE),spheroids-scan.svg correlogram.svg threshold.html chance.svg) \
    $(if $(call can,fm),fm.html fm.svg noise.html noise-terms.html) \
    $(if $(call can,halves),selection.svg selected.html) \
    $(if $(and $(call can,retest),$(call can,fm rgs-fm)),retest.html retest.svg) \
    $(if $(CHANGES),changes.html change-threshold.html change-correlogram.svg) \
    $(if $(call can,change_fm),change.html change.svg) \
    $(if $(call can,whac),whac-scan.svg whac.html whac.svg) \
    $(foreach scale,$(call can,cahai barthel),$(scale).html $(scale).svg) \
    $(if $(and $(call can,fm),$(call can,cahai barthel)),rescaled.html) \
    $(if $(and $(call can,fm),$(call can,cahai)),fm-cahai.svg))
