# make fuzz [SECONDS=60] [TARGETS="tdf hpi"] [FUZZ_OPTIONS=libFuzzer's]

FUZZ_TARGETS := $(sort $(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZ_SUPPORT := $(patsubst %.c,$(BUILD)/program/%.o,$(wildcard tests/fuzz/support/*.c))
FUZZ_CFLAGS   = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
                -DLARGEST_ARENA_BLOCK=0

SECONDS ?= 60
TARGETS ?= $(FUZZ_TARGETS)

.PHONY: fuzz fuzz-seeds

fuzz:
	@scripts/require.sh --install build fuzz
	@$(SUBMAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS="$(FUZZ_CFLAGS)" $(TARGETS:%=run-fuzzer-%)

fuzz-seeds:
	@PYTHONPATH=tests $(PYTHON) tests/fuzz/seeds.py $(BUILD)/runs

$(BUILD)/fuzzers/%: $(BUILD)/program/tests/fuzz/%.o $(FUZZ_SUPPORT) $(EXT_OBJECTS) \
                    $(filter-out %/main.o,$(IMPORT_OBJECTS))
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ $(PROGRAM_LIBS) -o $@

run-fuzzer-%: $(BUILD)/fuzzers/% fuzz-seeds
	@scripts/fuzz.sh $< $(BUILD)/runs/$* -max_total_time=$(SECONDS) $(FUZZ_OPTIONS)
