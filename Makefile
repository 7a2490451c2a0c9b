# SPDX-License-Identifier: GPL-3.0-or-later
# The build. Each file in mk/ adds one group of targets.

VERSION := $(shell cat VERSION)
BUILD ?= build

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
DATADIR ?= $(PREFIX)/share
CONFIGDIR ?= /etc/mpidiag
SLURM_PREFIX ?= /usr

CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LIBRARIES := jansson libcurl libpcre2-8 yaml-0.1 libdw libarchive

SETTINGS := -DMPIDIAG_VERSION='"$(VERSION)"' -DMPIDIAG_BINDIR='"$(BINDIR)"' \
	-DMPIDIAG_CONFIGDIR='"$(CONFIGDIR)"' -DMPIDIAG_SLURM_PREFIX='"$(SLURM_PREFIX)"'
LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) 2>/dev/null))
LIBRARY_LIBS := $(shell $(PKG_CONFIG) --libs $(LIBRARIES) 2>/dev/null) -ldl
SOURCE_FLAGS = -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. $(SETTINGS) $(LIBRARY_CFLAGS) $(WARNINGS)

COMPILE = $(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--as-needed

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all:

clean:
	rm -rf $(BUILD)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

COMMON_OBJECTS := $(call objects,$(wildcard common/*/*.c common/*/*/*.c cli/*/*.c))
COMMON := $(BUILD)/libcommon.a

$(COMMON): $(COMMON_OBJECTS)
	@rm -f $@
	$(AR) qcs $@ $^

include $(sort $(wildcard mk/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
