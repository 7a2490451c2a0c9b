# "make rpm" defines mpidiag_version, slurm_release, slurm_prefix, slurm_configdir and, if an RPM owns srun, slurm_package.
%{!?_unitdir: %global _unitdir /usr/lib/systemd/system}
%global paths PREFIX=%{_prefix} LIBDIR=%{_libdir} UNITDIR=%{_unitdir} SLURM_PREFIX=%{slurm_prefix}

Name:           mpidiag
Version:        %{mpidiag_version}
Release:        1.slurm%{slurm_release}%{?dist}
Summary:        Find the first thing that went wrong in a failed MPI job
License:        GPL-3.0-or-later
Source0:        mpidiag-%{version}.tar.gz

BuildRequires:  gcc make systemd-rpm-macros
BuildRequires:  pkgconfig(jansson) pkgconfig(libcurl) pkgconfig(libpcre2-8) pkgconfig(yaml-0.1)
BuildRequires:  pkgconfig(libdw) pkgconfig(libarchive) pkgconfig(sqlite3) pkgconfig(libcrypto)
# Loaded on first use, so rpm does not see them.
Requires:       libarchive.so.13()(64bit) libcurl.so.4()(64bit) libdw.so.1()(64bit) libelf.so.1()(64bit)
Requires:       libstdc++.so.6()(64bit)

%description
Reads a job's output and says on one screen what failed first, on which rank
and node, which lines show it, and what to do next. This package holds the
command. It needs no Slurm.

%package slurm
Summary:        Slurm plugin that diagnoses failed MPI jobs
Requires:       mpidiag = %{version}-%{release}
%if 0%{?slurm_package:1}
Requires:       (%{slurm_package} >= %{slurm_release} with %{slurm_package} < %{slurm_release}.999)
%endif

%description slurm
Adds --mpidiag to srun, sbatch and salloc. Other jobs are left alone until the
site says otherwise. Slurm loads only plugins built for its own release; this
one is for Slurm %{slurm_release}.

%package site
Summary:        Deliver diagnoses of failed MPI jobs to a site's help desk
Requires(pre):  shadow-utils

%description site
Takes the diagnoses that jobs leave in a spool directory, keeps their history,
and passes them on to the site's ticket systems and chats.

%prep
%setup -q

%build
%{?set_build_flags}
%make_build %{paths}

%install
%make_install %{paths}
# rpm strips, and finds the needs of, executable files only.
chmod 755 %{buildroot}%{_libdir}/slurm/mpidiag.so %{buildroot}%{_libdir}/slurm/mpidiag-trace.so
install -d %{buildroot}/etc/mpidiag/rules.d %{buildroot}/var/spool/mpidiag %{buildroot}/var/lib/mpidiag
install -d %{buildroot}%{slurm_configdir}/plugstack.conf.d
install -m 644 build/share/plugstack.conf conf/site.yaml %{buildroot}/etc/mpidiag
ln -s /etc/mpidiag/plugstack.conf %{buildroot}%{slurm_configdir}/plugstack.conf.d/mpidiag.conf

%pre site
getent group mpidiag >/dev/null || groupadd --system mpidiag
getent passwd mpidiag >/dev/null ||
    useradd --system --gid mpidiag --home-dir /var/lib/mpidiag --shell /sbin/nologin mpidiag

%post site
%{?systemd_post:%systemd_post mpidiag-site.service}

%preun site
%{?systemd_preun:%systemd_preun mpidiag-site.service}

%postun site
%{?systemd_postun_with_restart:%systemd_postun_with_restart mpidiag-site.service}

%files
%license COPYING
%doc %{_datadir}/doc/mpidiag
%dir /etc/mpidiag
%dir /etc/mpidiag/rules.d
%{_bindir}/mpidiag
%{_mandir}/man1/mpidiag.1*
%{_mandir}/man5/mpidiag-rules.5*
%{_mandir}/man7/mpidiag-probes.7*
%{_datadir}/bash-completion/completions/mpidiag
%{_datadir}/zsh/site-functions/_mpidiag

%files slurm
%config(noreplace) /etc/mpidiag/plugstack.conf
%{slurm_configdir}/plugstack.conf.d/mpidiag.conf
%{_libdir}/slurm/mpidiag.so
%{_libdir}/slurm/mpidiag-trace.so
%{_datadir}/mpidiag
%{_mandir}/man8/spank-mpidiag.8*

%files site
%license COPYING
%dir /etc/mpidiag
%dir %attr(3733, mpidiag, mpidiag) /var/spool/mpidiag
%dir %attr(0750, mpidiag, mpidiag) /var/lib/mpidiag
%config(noreplace) /etc/mpidiag/site.yaml
%{_bindir}/mpidiag-site
%{_unitdir}/mpidiag-site*
%{_prefix}/lib/sysusers.d/mpidiag-site.conf
%{_prefix}/lib/tmpfiles.d/mpidiag-site.conf
%{_mandir}/man5/mpidiag-site.5*
%{_mandir}/man8/mpidiag-site.8*
%{_datadir}/bash-completion/completions/mpidiag-site
