# The benchmark's inputs, all simulated. run.sh makes those it needs, in a folder for each SEED and
# SIZE. Where sizes are given in pairs, the first is the small one.

SHELL = bash
.SHELLFLAGS = -o pipefail -c
.DELETE_ON_ERROR:
.SECONDARY:

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
sized = $(if $(filter small,$(SIZE)),$1,$2)
generate = generate $(SEED) $1 $(call sized,$2,$3) > $@

reaches.tsv:    ; $(call generate,reaches,1 1 360,35 80 360)
short.tsv:      ; $(call generate,reaches,1 10 36,1000 100 36)
sessions.tsv:   ; $(call generate,sessions,1 300 0,6 156000 0)
long.tsv:       ; $(call generate,sessions,1 300 0,1 1000000 0)
uneven.tsv:     ; $(call generate,sessions,1 300 8000,6 156000 8000)
elbows.tsv:     ; $(call generate,angles,1 4 1,6 20 1)
pools.tsv:      ; $(call generate,angles,1 4 1,100 70 1)
angles-3d.tsv:  ; $(call generate,angles,2 4 2,6 20 2)
angles-6d.tsv:  ; $(call generate,angles,2 4 5,6 20 5)
angles-10d.tsv: ; $(call generate,angles,2 4 9,6 20 9)
mixtures.tsv:   ; $(call generate,mixtures,3 1 12,55 4 12)
readers.tsv:    ; $(call generate,cohort,40 120 6,172 520 28)
patients.tsv:   ; $(call generate,cohort,30 60 6,98 191 6)
features.tsv:   ; $(call generate,cohort,30 60 8,98 191 20)
people.tsv:     ; $(call generate,cohort,1000 1000 6,1000000 1000000 6)
visits.tsv:     ; $(call generate,visits,50 10 4,50000 10 4)

# The same reaches, as other programs and filters leave them.
reaches.csv: reaches.tsv
	tr '\t' , < $< > $@
reaches-crlf.csv: reaches.csv
	awk '{ print $$0 "\r" }' $< > $@
reaches-quoted.csv: reaches.csv
	awk '{ at = index($$0, ","); print "\"" substr($$0, 1, at - 1) "\"" substr($$0, at) }' $< > $@
reaches-excel.csv: reaches-crlf.csv
	tr ,. ';,' < $< > $@
reaches-gaps.csv: reaches.csv
	awk -F , '{ print NR % 500 < 490 ? $$0 : $$1 "," $$2 "," $$3 ",,," }' $< > $@
reaches-gaps.tsv: reaches-gaps.csv
	kcut -f '*' $< > $@
reaches-17.tsv: reaches.tsv
	kbutter --cutoff 6 $< > $@

# 150 columns, plain and in the formats of labs.
FRAMES = $(call sized,300,40000)
markers.tsv:
	generate $(SEED) markers 50 $(FRAMES) 20 > $@
markers.trc markers.mot markers.qualisys: markers.%: markers.tsv
	awk -v format=$* -v frames=$(FRAMES) -f $(HERE)lab.awk $< > $@
markers.vicon markers.motive markers.deeplabcut: markers.%: markers.tsv
	awk -v format=$* -v frames=$(FRAMES) -f $(HERE)lab.awk $< | tr '\t' , > $@
markers.c3d:
	write_c3d intel float $(call sized,300,1000000) long > $@
trials: markers.vicon
	mkdir -p $@.part
	awk 'NR <= 5 { heading = heading $$0 "\n"; next } \
	    (NR - 6) % 100 == 0 { close(file); file = "$@.part/" NR ".csv"; printf "%s", heading > file } \
	    { print > file }' $<
	mv $@.part $@

poses.tsv:
	ksim reach --seed $(SEED) -n $(call sized,1,30) $(call sized,| kwhere 'trial == 1',) > $@

# Each recording is a block; the small input is the first three seconds of one.
blocks.asc:
	ksim reading --seed $(SEED) -n $(call sized,1,30) \
	    $(call sized,| awk '/^[0-9]/ { n++ } n <= 3000; END { print "END\t0" }',) > $@
block.asc: blocks.asc
	awk '/^[0-9]/ { print ++n substr($$0, index($$0, "\t")); next } !n; END { print "END\t" n }' $< > $@
pixels.tsv: blocks.asc
	kasc $< > $@
degrees.tsv: pixels.tsv
	kdegrees $< | kcut -f block,eye,t,x_deg,y_deg,event > $@
hour.tsv: degrees.tsv
	awk -v OFS='\t' 'NR == 1 { print "t", $$4, $$5; next } \
	    NR <= $(call sized,3001,3600001) { printf "%.3f\t%.3f\t%.3f\n", (NR - 2) / 1000, $$4, $$5 }' $< > $@
events.tsv: degrees.tsv
	ksaccade $< > $@

mixtures-%d.tsv:
	generate $(SEED) angles $(call sized,3,200) 4 $$(($* - 1)) | kgmmfit -f 't,angle*' --components 8 > $@
model.tsv: patients.tsv
	ktanhfit --outcome score -f 'f*' $< > $@
baseline.tsv: visits.tsv
	kwhere 'visit == 1 && arm == "left"' $< | kcut -f subject,baseline=x > $@
scores.tsv: visits.tsv
	kwhere 'visit % 2 == 1 && arm == "left"' $< | kcut -f subject,date,score=y > $@
