# SPDX-License-Identifier: GPL-3.0-or-later
# make test-el8: builds with the compiler and libraries of Enterprise Linux 8's age, from conda-forge, and tests that.

EL8 := $(abspath $(BUILD))/el8
EL8_PACKAGES := gcc_impl_linux-64=8.5 sysroot_linux-64=2.28 libcurl=7.61 libarchive=3.3 sqlite=3.26 jansson=2.14 \
	elfutils=0.176 pcre2=10.35 yaml=0.1.7

# That libcurl wants an older OpenSSL than this, so it gets a prefix of its own.
EL8_PREFIXES := $(EL8)/newer $(EL8)/libraries
EL8_LIBS := -Wl,--enable-new-dtags $(foreach prefix,$(EL8_PREFIXES),-L$(prefix)/lib -Wl,-rpath,$(prefix)/lib)

PACKAGES_test-el8 += $(PACKAGES_test-cli)

.PHONY: test-el8

$(EL8)/installed: mk/floor.mk
	rm -rf $(EL8)
	$(call conda_create,$(EL8)/libraries,$(EL8_PACKAGES))
	$(call conda_create,$(EL8)/newer,openssl=1.1.1)
	ln -s $(SLURM_PREFIX)/include/slurm $(EL8)/libraries/include/slurm
	rm -f $(EL8)/libraries/include/iconv.h # it hides that of glibc
	touch $@

test-el8: $(EL8)/installed
	$(MAKE) BUILD=$(BUILD)/el8/build CC=$(EL8)/libraries/bin/x86_64-conda-linux-gnu-gcc CFLAGS='-O2 -g -Werror' \
		LIBRARY_CFLAGS='$(EL8_PREFIXES:%=-isystem %/include)' LDFLAGS='$(EL8_LIBS)' test-cli

# gcc 8 wrongly warns of a designated initializer that ends in a compound literal.
$(BUILD)/obj/builtin_rules.o: private WARNINGS += -Wno-missing-field-initializers
