# SPDX-License-Identifier: GPL-3.0-or-later
# The SPANK plugin. It links libc alone, and exports only what Slurm looks for.

PLUGIN_SOURCES := $(wildcard spank/*.c) common/model/settings.c common/model/rate.c common/slurm/cgroup.c trace/board.c
PLUGIN_OBJECTS := $(patsubst %.c,$(BUILD)/obj/pic/%.o,$(PLUGIN_SOURCES))

ifneq ($(SLURM_PREFIX),/usr)
SOURCE_FLAGS += -isystem $(SLURM_PREFIX)/include
endif

all: $(BUILD)/mpidiag.so

$(BUILD)/obj/pic/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -c -o $@ $<

# nodelete: srun unloads its plugins while their threads and exit handlers may still run.
$(BUILD)/mpidiag.so: $(PLUGIN_OBJECTS) spank/exports.map
	$(LINK) -shared -Wl,-z,nodelete -Wl,--version-script=spank/exports.map -o $@ $(PLUGIN_OBJECTS)

$(BUILD)/tests/test_command_line: $(call objects,spank/command_line.c)

PACKAGES_test-cluster += openssl python3-jsonschema bsdutils
