# An optical lab: a cluster of markers on each segment, and a static trial of each person that also
# shows the landmarks.

PATTERN = ADL{subject}{target}{trial}.csv
STATIC = ADL{subject}_static.csv
UPPER = RUAR
FOREARM = RLAR
SHOULDER = RGTH
ELBOW = RLEP,RMEP
WRIST = RSPR,RSPU

# The point whose speed gives onset and offset.
POINT = wrist

# The columns of the two clusters, each a prefix or markers listed as A+B+C.
AND = *,
CLUSTERS = $(subst +,$(AND),$(UPPER)+$(FOREARM))*

include files.mk

# Each recording is read, its short gaps are filled, and it is filtered. The clusters carry the
# joint centres, and the elbow's extension is the first Cardan angle between the bones.
$(RECORDINGS): $(OUT)/recordings/%.tsv: $(DATA)/% $$(STATIC_FILE) $(SETTINGS) markers.mk
	(cd $(DATA) && kread $(READ) --keys '$(PATTERN)' -f '$(CLUSTERS)' $*) |
	    kresample --max-gap $(MAX_GAP) |
	    kbutter --cutoff $(CUTOFF) --order $(ORDER) |
	    kjoint --static <(cd $(DATA) && kread $(READ) $(OWN_STATIC)) \
	        --joint shoulder=$(UPPER):$(SHOULDER) --joint elbow=$(UPPER):$(ELBOW) \
	        --joint wrist=$(FOREARM):$(WRIST) --bones humerus,radius |
	    kangle --poses humerus,radius --extension --name elbow |
	    kcut -f 'subject,target,trial,t,$(POINT)_?,elbow' > $@

# A person's trials together.
$(ANGLES): $(OUT)/angles/%.tsv: $$(OWN_RECORDINGS) $$(OWN_LIST)
	kcut $$(usable $(OWN_RECORDINGS)) > $@
