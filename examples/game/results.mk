# The sessions' variables against the clinical scores.

# In days: from a score to its session, and over a change.
COUPLING_DAYS = 4
CHANGE_DAYS = 16

# The shuffles of a score, and the fewest people for a correlation, a model, and a split in halves.
SHUFFLES = 200
MIN_PEOPLE = 8
MIN_TO_FIT = 12
MIN_TO_HALVE = 24

SCALES = fm,cahai,barthel
SHOW = kshow --html --caption

# A filter that passes its rows on only if they are of at least PEOPLE people.
PEOPLE = $(MIN_TO_FIT)
ENOUGH = keval -g subject 'new_person = row() == 1' | \
    kwhere 'sum(new_person) >= $(PEOPLE)' --or-fail 'under $(PEOPLE) people have such data'

# Each clinical visit takes the session nearest to it; of several on one date, the first.
$(OUT)/tables/visits.tsv: $(OUT)/given/clinical.tsv $(OUT)/kept.tsv
	keval 'fm ?= NA' 'cahai ?= NA' 'barthel ?= NA' $< | kcut -f subject,visit_date=date,$(SCALES) |
	    kjoin --on subject --nearest visit_date=date --max-days $(COUPLING_DAYS) -f task,session \
	        <(kwhere -g subject,date 'row() == 1' $(OUT)/kept.tsv) > $@

# Each task's sessions, and those of them with scores. Of two visits, a session keeps the nearer.
$(OUT)/tables/%.variables.tsv: $(OUT)/variables.tsv
	kwhere 'task == "$*"' --or-fail 'there is no usable recording of $*' $< > $@

$(OUT)/tables/%.scored.tsv: $(OUT)/tables/visits.tsv $(OUT)/tables/%.variables.tsv
	kwhere 'task == "$*"' --or-fail 'no session of $* has a clinical score' $< |
	    kwhere -g subject,session 'abs(days_apart) == min(abs(days_apart))' |
	    kwhere -g subject,session 'row() == 1' |
	    kjoin --on task,subject,session $(OUT)/tables/$*.variables.tsv > $@

SESSIONS = $(OUT)/tables/spheroids.variables.tsv
SCORED = $(OUT)/tables/spheroids.scored.tsv
CHANGES = $(OUT)/tables/changes.tsv

# Every two scored sessions far enough apart: what changed, and the history at the first.
MOVEMENT = $(ARM),diff_*,log_*_m*,log_difficulty
CONTEXT = $(HISTORY),chronic,acute,log_days_since_stroke,log_sessions_so_far
$(CHANGES): $(SCORED)
	kpair -g subject --by date --min-days $(CHANGE_DAYS) -f 'session,$(SCALES),$(MOVEMENT)' $< |
	    kcut --rename session_1=session,fm_1=initial_fm,cahai_1=initial_cahai \
	        --rename barthel_1=initial_barthel |
	    kcut --drop '*_1,*_2' | kcut --rename 'diff_*=change_*' |
	    kjoin --on subject,session -f $(CONTEXT) $< | $(ENOUGH) > $@

# The cohort.
$(OUT)/report/counts.html: $(OUT)/recordings.tsv
	keval 'outcome = reason == "kept" ? reason : "dropped"' $< |
	    ksummary -g task,outcome --stats rows | kcut --rename rows=recordings |
	    $(SHOW) Recordings > $@

$(OUT)/report/dropped.html: $(OUT)/recordings.tsv
	kwhere 'reason != "kept"' $< | $(SHOW) Dropped > $@

$(OUT)/report/uncoupled.html: $(OUT)/tables/visits.tsv
	kwhere 'missing(session)' $< | kcut -f subject,visit_date,$(SCALES) |
	    $(SHOW) 'Clinical visits with no session within $(COUPLING_DAYS) days' > $@

# Fig. 2: the first recording, around its widest gap from each smoothed copy in the first minute.
$(OUT)/report/smoothing.svg: $(OUT)/kept.tsv
	name=$$(keval 'name = concat(task, "/", subject, "/", session)' $< | kcut -f name | sed -n 2p)
	< $(DATA)/$$name.* $(READ) | ktrim --head $(TRIM) --tail $(TRIM) > $$tmp.trimmed
	for sigma in 20 0.5 0.02; do
	    keval "sigma = $$sigma" 'recorded = right_x' 'smoothed = right_x' $$tmp.trimmed |
	        kgsmooth -f smoothed --sigma $$sigma | kwhere 't < first(t) + 60' |
	        keval 'gap = abs(recorded - smoothed)' 'widest = gap == max(gap) ? t : NA' |
	        kwhere 'abs(t - first(widest)) < 20 * sigma' > $$tmp.$$sigma
	done
	kplot -y recorded,smoothed --facet sigma --columns 3 --free both --size 960x300 \
	    --xlabel 'time (s)' --ylabel 'lateral position (m)' $$tmp.{20,0.5,0.02} > $@

$(OUT)/report/variables.html: $(SESSIONS)
	ksummary --long -f '$(FIRST_ORDER),$(SECOND_ORDER),window_*' --stats n,min,max,mean,sd $< |
	    kcut --rename column=variable | $(SHOW) 'All sessions that are kept' > $@

# Tables 1 and 5, the windowed variables, and Tables 2 and 6: a row for each of FIELDS, with its
# range and its correlation with each of WITH.
$(OUT)/report/first-order.html: FIELDS = $(SCALES),$(FIRST_ORDER)
$(OUT)/report/first-order.html: CAPTION = First-order variables
$(OUT)/report/second-order.html: FIELDS = $(SECOND_ORDER)
$(OUT)/report/second-order.html: CAPTION = Second-order variables
$(OUT)/report/windows.html: FIELDS = window_range_m,window_speed_m_s
$(OUT)/report/windows.html: WITH = tgdm_m,smoothness_mm,$(SCALES)
$(OUT)/report/windows.html: CAPTION = Range in $(RANGE_WINDOW) s, peak speed in $(SPEED_WINDOW) s
$(OUT)/report/changes.html: FIELDS = initial_*,days_between,$(CONTEXT),change_*
$(OUT)/report/changes.html: CAPTION = Changes over $(CHANGE_DAYS) days or more
$(OUT)/report/changes.html: RENAME = --rename 'r_change_*=r_*'
$(OUT)/report/change%: WITH = change_fm,change_cahai,change_barthel
WITH = $(SCALES)

$(OUT)/report/first-order.html $(OUT)/report/second-order.html $(OUT)/report/windows.html: \
    $(OUT)/tables/enough.tsv
$(OUT)/report/changes.html: $(CHANGES)
$(addprefix $(OUT)/report/,first-order.html second-order.html windows.html changes.html):
	ksummary --long -f '$(FIELDS)' --stats n,min,max,mean,sd $^ |
	    kjoin --on column=field <(kcorr -f '$(FIELDS)' --with $(WITH) --wide $^) |
	    kcut --rename column=variable $(RENAME) | $(SHOW) '$(CAPTION)' > $@

$(OUT)/tables/enough.tsv: $(SCORED)
	< $< $(ENOUGH) > $@

# Figs. 3 and 13: the correlation of J(sigma) with each score, over sigma.
SCAN = kcorr -f $(SIGMAS) --with $(SCALES) | kcut -f sigma=field,scale=with,r
PLOT_SCAN = kplot --kind line --dots -x sigma -y r --log x --color scale \
    --xlabel 'sigma (s)' --ylabel 'r of J(sigma) with the score'
$(OUT)/report/spheroids-scan.svg: $(OUT)/tables/enough.tsv
	kcut --rename 'j_x_*=*' $< | $(SCAN) | $(PLOT_SCAN) > $@

$(OUT)/report/whac-scan.svg: $(OUT)/models/whac.rows.tsv
	kcut --rename 'j_x_*=*' $< | $(SCAN) | keval 'axis = "lateral"' > $$tmp.x
	kcut --rename 'j_y_*=*' $< | $(SCAN) | keval 'axis = "forward"' > $$tmp.y
	$(PLOT_SCAN) --facet axis $$tmp.x $$tmp.y > $@

# Figs. 4 and 7.
$(OUT)/report/correlogram.svg: $(OUT)/tables/enough.tsv
	kcorr -f $(SCALES),$(FIRST_ORDER) $< | kplot --kind correlogram > $@

$(OUT)/report/change-correlogram.svg: $(CHANGES)
	kcut --drop 'change_diff_*,change_log_*' $< | kcorr -f 'change_*,$(HISTORY)' |
	    kplot --kind correlogram > $@

# Fig. 12, and the random threshold: the correlations that a shuffled score gives.
$(OUT)/report/chance.svg: $(OUT)/tables/enough.tsv
	kcorr -f '$(FIRST_ORDER),$(SECOND_ORDER)' --with fm $< |
	    keval 'score = "as rated"' | kcut -f score,r > $$tmp.rated
	kcorr -f '$(FIRST_ORDER),$(SECOND_ORDER)' --with fm --shuffles $(SHUFFLES) \
	    --explain shuffles $< | keval 'score = "shuffled"' | kcut -f score,r > $$tmp.shuffled
	kplot --kind histogram -x r --color score --density --bins 30 \
	    --xlabel 'r of a variable with fm' $$tmp.rated $$tmp.shuffled > $@

THRESHOLD = ksummary -g with -f threshold,threshold_95 --stats mean --plain | \
    kcut -f score=with,sd_of_r=threshold,95th_percentile_of_abs_r=threshold_95 | \
    $(SHOW) 'What chance gives'
$(OUT)/report/threshold.html: $(OUT)/tables/enough.tsv
	kcorr -f '$(FIRST_ORDER),$(SECOND_ORDER)' --with $(SCALES) --shuffles $(SHUFFLES) $< |
	    $(THRESHOLD) > $@

$(OUT)/report/change-threshold.html: $(CHANGES)
	kcorr -f '$(CONTEXT),change_*_m*,change_*difficulty,change_*performance' --with $(WITH) \
	    --shuffles $(SHUFFLES) $< | $(THRESHOLD) > $@
