# SPDX-License-Identifier: GPL-3.0-or-later
# What the build needs from the system. Building only names what is missing; deb, demo, lint, rpm and the test targets install it.

# PKG-CONFIG NAME:DEBIAN PACKAGE:RPM PACKAGE
LIBRARY_PACKAGES += \
	jansson:libjansson-dev:jansson-devel \
	libcurl:libcurl4-openssl-dev:libcurl-devel \
	libpcre2-8:libpcre2-dev:pcre2-devel \
	yaml-0.1:libyaml-dev:libyaml-devel \
	libdw:libdw-dev:elfutils-devel \
	libarchive:libarchive-dev:libarchive-devel
SITE_LIBRARY_PACKAGES += sqlite3:libsqlite3-dev:sqlite-devel libcrypto:libssl-dev:openssl-devel
TEST_LIBRARY_PACKAGES += cmocka:libcmocka-dev:libcmocka-devel

IN_PARALLEL = --no-print-directory --output-sync=target $(if $(findstring jobserver,$(MAKEFLAGS)),,--jobs=$(shell nproc))

field = $(word $(1),$(subst :, ,$(2)))
fields = $(foreach entry,$(2),$(call field,$(1),$(entry)))
absent = $(strip $(foreach entry,$(1),$(shell $(PKG_CONFIG) --exists $(call field,1,$(entry)) 2>/dev/null || echo $(entry))))

define MISSING
missing: $(call fields,1,$(1))
  Debian, Ubuntu:                 apt-get install $(call fields,2,$(1))
  Enterprise Linux (EPEL, CRB):   dnf install $(call fields,3,$(1))
$(2)
endef

require = $(if $(1),$(error $(call MISSING,$(1),$(2))))
PKG_CONFIG_ABSENT = $(shell command -v $(PKG_CONFIG) >/dev/null || echo pkg-config:pkg-config:pkgconf-pkg-config)
SLURM_ABSENT = $(if $(wildcard $(SLURM_PREFIX)/include/slurm/spank.h),,slurm/spank.h:libslurm-dev:slurm-devel)

.PHONY: have-libraries have-site-libraries have-test-libraries have-slurm

have-libraries:
	@: $(call require,$(strip $(PKG_CONFIG_ABSENT) $(call absent,$(LIBRARY_PACKAGES))),For a library outside /usr set PKG_CONFIG_PATH)
have-site-libraries:
	@: $(call require,$(call absent,$(SITE_LIBRARY_PACKAGES)),Only mpidiag-site needs this)
have-test-libraries:
	@: $(call require,$(call absent,$(TEST_LIBRARY_PACKAGES)),Only the unit tests need this)
have-slurm:
	@: $(call require,$(SLURM_ABSENT),For a Slurm outside $(SLURM_PREFIX) set SLURM_PREFIX. "make $(BUILD)/mpidiag" needs no Slurm)

$(call objects,$(wildcard common/*/*.c common/*/*/*.c cli/*/*.c cli/*.c tools/*.c)): | have-libraries
$(call objects,$(wildcard site/*.c site/*/*.c)): | have-libraries have-site-libraries
$(call objects,$(wildcard tests/unit/*.c tests/unit/*/*.c)): | have-libraries have-test-libraries
$(patsubst %.c,$(BUILD)/obj/pic/%.o,$(wildcard spank/*.c)): | have-slurm

# $(call conda_create,PREFIX,PACKAGES)
conda_create = $(if $(shell command -v micromamba),,$(error this needs micromamba, to install from conda-forge: $(2))) \
	umask 022 && micromamba create --yes --quiet --prefix $(1) --override-channels --channel conda-forge $(2)

# PACKAGES_GOAL lists the Debian packages that "make GOAL" installs.
PACKAGES_all = gcc libc6-dev pkg-config libslurm-dev $(call fields,2,$(LIBRARY_PACKAGES) $(SITE_LIBRARY_PACKAGES))
PACKAGES_check = $(PACKAGES_all) $(call fields,2,$(TEST_LIBRARY_PACKAGES))

# Remaking an included file makes make start again, and so ask pkg-config again.
ifneq ($(filter deb demo lint rpm test test-%,$(MAKECMDGOALS)),)
ifeq ($(MAKE_RESTARTS)$(PACKAGES_INSTALLED),)
.PHONY: install-packages
$(shell mkdir -p $(BUILD) && touch -d @0 $(BUILD)/packages.mk)
include $(BUILD)/packages.mk
$(BUILD)/packages.mk: install-packages
	@SLURM_PREFIX=$(SLURM_PREFIX) tests/install-packages $(sort $(foreach goal,$(MAKECMDGOALS),$(PACKAGES_$(goal))))
	@touch $@
else
export PACKAGES_INSTALLED := yes
endif
endif
