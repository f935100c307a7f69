package io.fabricbench.emulator.cluster;

import io.fabricbench.emulator.adapter.AdapterSpec;
import io.fabricbench.emulator.adapter.OffloadSpec;
import io.fabricbench.emulator.collective.CollectiveSpec;
import io.fabricbench.emulator.fabric.Edge;
import io.fabricbench.emulator.fabric.FabricSpec;
import io.fabricbench.emulator.fabric.ReductionSpec;
import io.fabricbench.emulator.gpu.GpuSpec;
import io.fabricbench.emulator.host.BusSpec;
import io.fabricbench.emulator.host.HostSpec;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.mpi.MpiSpec;
import io.fabricbench.emulator.mpi.scheme.SchemeSpec;
import io.fabricbench.emulator.nccl.NcclSpec;
import io.fabricbench.emulator.nccl.NcclSystem;
import io.fabricbench.emulator.network.Capabilities;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.topology.Routing;
import io.fabricbench.emulator.topology.Topology;
import io.fabricbench.emulator.transport.TransportKind;
import io.fabricbench.emulator.transport.TransportSpec;
import io.fabricbench.emulator.transport.congestion.CongestionControls;
import io.fabricbench.emulator.transport.connectionless.Connectionless;
import io.fabricbench.emulator.transport.selective.SelectiveConnection;
import io.fabricbench.emulator.transport.selective.UltraEthernet;
import io.fabricbench.emulator.transport.sockets.Sockets;
import io.fabricbench.emulator.workload.GpuBuffers;
import io.fabricbench.emulator.workload.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values under {@code system}. */
record SystemSpec(
        HostSpec host,
        BusSpec bus,
        AdapterSpec adapter,
        TransportKind transportKind,
        TransportSpec transport,
        FabricSpec fabric,
        MpiSpec mpi,
        CollectiveSpec collectives,
        Optional<GpuSpec> gpu,
        NcclSpec nccl) {
    private static final Parameter<Settings> MPI = Parameter.group(
            "mpi",
            "The MPI library",
            Stream.of(MpiSpec.PARAMETERS, SchemeSpec.PARAMETERS, CollectiveSpec.PARAMETERS)
                    .flatMap(List::stream)
                    .toArray(Parameter<?>[]::new));

    static final Parameter<Settings> PARAMETER = Parameter.group(
            "system",
            "The machine: a profile, and any values that override it",
            HostSpec.PARAMETER,
            BusSpec.PARAMETER,
            AdapterSpec.PARAMETER,
            Transports.PARAMETER,
            FabricSpec.PARAMETER,
            MPI,
            GpuSpec.PARAMETER,
            NcclSpec.PARAMETER,
            PriceList.PRICES,
            PriceList.POWER);

    static SystemSpec of(Settings system) {
        PriceList.warnOfGaps(system);
        Settings transport = system.get(Transports.PARAMETER);

        TransportKind kind = Transports.KINDS.of(transport);
        FabricSpec fabric = FabricSpec.of(system.get(FabricSpec.PARAMETER));
        HostSpec host = HostSpec.of(system.get(HostSpec.PARAMETER));
        return new SystemSpec(
                host,
                BusSpec.of(system.get(BusSpec.PARAMETER)).reachedFrom(host),
                AdapterSpec.of(system.get(AdapterSpec.PARAMETER)),
                kind,
                TransportSpec.of(transport, kind),
                fabric,
                MpiSpec.of(system.get(MPI)),
                CollectiveSpec.of(system.get(MPI), kind.has(TransportKind.Feature.BROADCAST) && fabric.broadcasts()),
                GpuSpec.of(system.get(GpuSpec.PARAMETER)),
                NcclSpec.of(system.get(NcclSpec.PARAMETER)));
    }

    /** An error for each feature that the settings ask for and the transport or the switches lack. */
    List<InputError> problems() {
        String kind = transportKind.declaration().name();
        List<InputError> problems = new ArrayList<>(collectives.problems(
                transportKind.has(TransportKind.Feature.BROADCAST)
                        ? "broadcast in the switches, which is off; set system.fabric.switch.broadcast to true"
                        : "network conditionals and broadcast, which transport " + kind
                                + " does not have; set system.transport.kind to elan"));
        ncclSystem().ifPresent(gpus -> problems.addAll(gpus.problems()));
        if (adapter.offload().tagMatching() && !transportKind.has(TransportKind.Feature.MATCHING)) {
            problems.add(new InputError(
                    "system.adapter." + OffloadSpec.TAG_MATCHING.key(),
                    "under transport %s host software puts messages in order, so the adapter cannot match them; set this to false, or use elan, rc or selective"
                            .formatted(kind)));
        }
        if (transport.congestionControl() == CongestionControls.Kind.NSCC
                && !transportKind.has(TransportKind.Feature.TIMING)) {
            problems.add(transport
                    .settings()
                    .error(
                            CongestionControls.KIND,
                            "`nscc` needs the round trip of each packet, which transport %s does not measure; use transport ultra_ethernet or selective, or another congestion control"
                                    .formatted(kind)));
        }
        return problems;
    }

    /** An error for each job that needs more cores than a node has. */
    List<InputError> problems(List<Job> jobs) {
        int cores = host.cpus().cores();
        return jobs.stream()
                .map(Job::layout)
                .filter(layout -> layout.ranksPerNode() > cores)
                .map(layout -> layout.settings()
                        .error(
                                Layout.RANKS_PER_NODE,
                                "%d ranks need a core each, and a node has %d; use more nodes, or raise system.host.cores"
                                        .formatted(layout.ranksPerNode(), cores)))
                .toList();
    }

    /** An error if NCCL's jobs list one host for more ranks than it has GPUs. */
    List<InputError> gpuProblems(List<Job> jobs, Topology topology) {
        int gpus = gpu.map(GpuSpec::count).orElse(0);
        Map<Integer, Integer> ranksOn = new HashMap<>();
        for (Job job : jobs) {
            Layout layout = job.layout();
            for (String name : job.workload().usesNccl() ? layout.listedHosts() : List.<String>of()) {
                int host = topology.findHost(name);
                int ranks = ranksOn.merge(host, layout.ranksPerNode(), Integer::sum);
                if (host >= 0 && ranks > gpus) {
                    return List.of(layout.settings()
                            .error(
                                    Layout.PLACEMENT,
                                    "the jobs put %d ranks on host %s, which has %d GPUs; list other hosts, or lower ranks_per_node"
                                            .formatted(ranks, name, gpus)));
                }
            }
        }
        return List.of();
    }

    /** Why the switches cannot reduce, if they are asked to, given whether a fault loses packets. */
    List<InputError> reductionProblems(boolean lossy) {
        Optional<String> inSoftware = transportKind.traits().isEmpty()
                ? Optional.of(transportKind.declaration().name())
                : Optional.empty();
        return new ReductionSpec(fabric).problems(inSoftware, lossy);
    }

    /** Warns of parts of the system that do not suit each other. */
    void warn(Topology topology) {
        boolean needsOrder = transportKind
                .traits()
                .map(traits -> traits.apply(transport).needsOrder())
                .orElse(false);
        if (needsOrder && !adapter.outOfOrder()) {
            fabric.warnOfReordering(topology);
        }
        fabric.warnOfIdleKeys(edge());
        collectives.warnOfIdleKeys();
        if (transportKind.equals(UltraEthernet.KIND)) {
            UltraEthernet.warnOfOtherNetwork(
                    transport, fabric.routing() == Routing.STATIC && topology.fabricLinks() > 0);
            if (fabric.classes().count() > 1) {
                UltraEthernet.warnOfClasses(transport.settings());
            }
        }
    }

    /** This system, with sockets as its transport if its jobs need them. All jobs must agree, as a fabric has one transport. */
    SystemSpec running(List<Job> jobs) {
        List<TransportKind> kinds = jobs.stream()
                .map(job -> job.workload().usesSockets() ? Sockets.KIND : transportKind)
                .distinct()
                .toList();
        if (kinds.size() > 1) {
            String names = kinds.stream().map(kind -> kind.declaration().name()).collect(Collectors.joining(" and "));
            throw new BadInput(new InputError(
                    "workload.jobs",
                    "the jobs need the transports %s, and a fabric has one; set system.transport.kind to the one that a job's protocol brings, or change that protocol"
                            .formatted(names)));
        }
        if (kinds.get(0).equals(Connectionless.KIND)) {
            BadInput.ifAny(jobs.stream()
                    .filter(job -> job.workload().flowsNameClasses())
                    .map(
                            job -> new InputError(
                                    job.layout().settings().path() + ".flows",
                                    "transport connectionless has no connection to give a class to; put the flows of each class in a job of that class, or use another transport"))
                    .toList());
        }
        BusSpec path = ncclSystem()
                .filter(gpus -> gpus.gpudirect()
                        && jobs.stream()
                                .anyMatch(job ->
                                        GpuBuffers.areAskedBy(job.layout().settings())))
                .map(gpus -> bus.through(gpus.gpu().pciePsPerByte()))
                .orElse(bus);
        return new SystemSpec(host, path, adapter, kinds.get(0), transport, fabric, mpi, collectives, gpu, nccl);
    }

    /** The system as NCCL sees it, if it has GPUs. */
    Optional<NcclSystem> ncclSystem() {
        return gpu.map(gpus -> new NcclSystem(
                gpus,
                nccl,
                adapter.rails(),
                fabric.linkBitsPerSecond() / 8e9,
                !transportKind.equals(Sockets.KIND),
                fabric.routing() == Routing.ECMP,
                capabilities().reduction()));
    }

    Capabilities capabilities() {
        return adapter.capabilities(
                transportKind.has(TransportKind.Feature.BROADCAST) && fabric.broadcasts(),
                transportKind.traits().isPresent() && new ReductionSpec(fabric).enabled());
    }

    TransportKind.Setup transportSetup(Topology topology) {
        return new TransportKind.Setup(
                transport,
                fabric.roundTripPs(topology, edge()),
                fabric.bandwidthDelayBytes(topology, edge()),
                2 * bus.latencyPs(),
                fabric.trims(edge()),
                topology::adapters);
    }

    Edge edge() {
        return new Edge(
                adapter.latencyPs(),
                transport.maxPacketBytes(),
                transport.congestionControl().usesEcn(),
                transportKind.has(TransportKind.Feature.TRIMMING)
                        ? Math.max(Edge.LEAST_TRIMMED_BYTES, transport.headerBytes(SelectiveConnection.DATA_HEADER))
                        : 0);
    }
}
