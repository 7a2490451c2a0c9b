# SPDX-License-Identifier: GPL-3.0-or-later
# make test-vm: the packages of the last commit, on Debian's own kernel in QEMU, with cgroup v2 and software RoCE.
# make test-vm-newest: the same with the kernel, Slurm and MPI libraries of a later Debian.

VM := $(abspath $(BUILD))/vm
VM_TESTS ?= $(patsubst %,tests/cluster/%.bats,faults/file-systems faults/watcher faults/controller harm safety containers/apptainer) \
	$(sort $(wildcard tests/vm/*.bats))
CONTAINER_TESTS := tests/cluster/containers/%
VM_DEBIAN ?= forky

VM_PACKAGES := qemu-system-x86 busybox-static kmod xz-utils ibverbs-providers systemd dbus squashfs-tools
PACKAGES_test-vm += $(PACKAGES_test-faults) $(PACKAGES_deb) $(VM_PACKAGES)
PACKAGES_test-vm-newest += $(PACKAGES_test-slurm24)
PACKAGES_test-all += $(PACKAGES_test-vm)

.PHONY: test-vm test-vm-newest

test-all: test-vm

$(VM)/kernel/vmlinuz: tests/vm/make-kernel tests/vm/initrd-init
	tests/vm/make-kernel $(@D)
	touch $@

test-vm: $(VM)/kernel/vmlinuz $(if $(filter $(CONTAINER_TESTS),$(VM_TESTS)),$(BUILD)/apptainer/bin/apptainer)
	rm -rf $(VM)/packages
	@$(MAKE) $(IN_PARALLEL) --silent cluster-programs $(BUILD)/cluster/stallfs
	@$(MAKE) --silent deb PACKAGE_DIR=$(VM)/packages >$(VM)/deb.log 2>&1 || { tail $(VM)/deb.log; false; }
	BUILD=$(BUILD) timeout 7200 tests/vm/vm tests/vm/suite $(VM_TESTS)

# That tree has no micromamba to install Apptainer with.
test-vm-newest:
	BUILD=$(BUILD) tests/in-debian $(VM_DEBIAN) vm make test-vm VM_TESTS='$(filter-out $(CONTAINER_TESTS),$(VM_TESTS))'
