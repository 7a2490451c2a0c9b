# make bench [PARTS="large storm"]: see docs/performance.md.

PACKAGES_bench += $(PACKAGES_all) hyperfine ripgrep time jq zstd python3-yaml
PACKAGES_test-cli += zip python3-yaml

.PHONY: bench

bench:
	@tests/install-packages $(sort $(PACKAGES_bench))
	@$(MAKE) $(IN_PARALLEL) --silent all
	@BUILD=$(BUILD) SLURM_PREFIX=$(SLURM_PREFIX) tests/bench/run $(PARTS)
