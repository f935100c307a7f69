package io.fabricbench.gateway;

import com.google.protobuf.Message;
import io.fabricbench.protocol.v1.ExperimentServiceGrpc;
import io.fabricbench.protocol.v1.FileServiceGrpc;
import io.fabricbench.protocol.v1.MeasurementServiceGrpc;
import io.fabricbench.protocol.v1.OutcomeServiceGrpc;
import io.fabricbench.protocol.v1.ProfileServiceGrpc;
import io.fabricbench.protocol.v1.ReadinessServiceGrpc;
import io.fabricbench.protocol.v1.SummaryServiceGrpc;
import io.fabricbench.protocol.v1.TokenServiceGrpc;
import io.fabricbench.protocol.v1.WorkServiceGrpc;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.ServiceDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A gRPC server on loopback that answers each method as a test scripts it, and is UNAVAILABLE otherwise. The real
 * services meet the gateway in the system tests.
 */
final class FakeBackend implements AutoCloseable {
    private final Map<String, Function<List<Object>, List<?>>> scripts = new ConcurrentHashMap<>();
    private final Map<String, List<?>> received = new ConcurrentHashMap<>();
    private final Server server;

    FakeBackend() throws IOException {
        NettyServerBuilder builder =
                NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        for (ServiceDescriptor service : List.of(
                ExperimentServiceGrpc.getServiceDescriptor(),
                TokenServiceGrpc.getServiceDescriptor(),
                WorkServiceGrpc.getServiceDescriptor(),
                SummaryServiceGrpc.getServiceDescriptor(),
                OutcomeServiceGrpc.getServiceDescriptor(),
                FileServiceGrpc.getServiceDescriptor(),
                MeasurementServiceGrpc.getServiceDescriptor(),
                ProfileServiceGrpc.getServiceDescriptor(),
                ReadinessServiceGrpc.getServiceDescriptor())) {
            ServerServiceDefinition.Builder definition = ServerServiceDefinition.builder(service);
            service.getMethods().forEach(method -> add(definition, method));
            builder.addService(definition.build());
        }
        server = builder.build().start();
    }

    String address() {
        return "127.0.0.1:" + server.getPort();
    }

    /** Answers with one message. The script sees the first request of a stream, and may throw a status. */
    <Q, R extends Message> void on(MethodDescriptor<Q, R> method, Function<Q, R> script) {
        onStream(method, request -> List.of(script.apply(request)));
    }

    @SuppressWarnings("unchecked")
    <Q, R extends Message> void onStream(MethodDescriptor<Q, R> method, Function<Q, List<R>> script) {
        scripts.put(method.getFullMethodName(), requests -> script.apply((Q) requests.get(0)));
    }

    void fail(MethodDescriptor<?, ?> method, Status status) {
        scripts.put(method.getFullMethodName(), requests -> {
            throw status.asRuntimeException();
        });
    }

    /** The requests of the method's last complete call. */
    @SuppressWarnings("unchecked")
    <Q> List<Q> received(MethodDescriptor<Q, ?> method) {
        return (List<Q>) received.getOrDefault(method.getFullMethodName(), List.of());
    }

    void reset() {
        scripts.clear();
        received.clear();
    }

    private <Q, R> void add(ServerServiceDefinition.Builder definition, MethodDescriptor<Q, R> method) {
        definition.addMethod(method, (call, headers) -> {
            call.request(Integer.MAX_VALUE);
            List<Object> requests = new ArrayList<>();
            return new ServerCall.Listener<Q>() {
                @Override
                public void onMessage(Q request) {
                    requests.add(request);
                }

                @Override
                public void onHalfClose() {
                    answer(call, requests);
                }
            };
        });
    }

    @SuppressWarnings("unchecked")
    private <R> void answer(ServerCall<?, R> call, List<Object> requests) {
        String name = call.getMethodDescriptor().getFullMethodName();
        received.put(name, requests);
        Status status = Status.UNAVAILABLE;
        try {
            if (scripts.containsKey(name)) {
                List<?> responses = scripts.get(name).apply(requests);
                call.sendHeaders(new Metadata());
                responses.forEach(response -> call.sendMessage((R) response));
                status = Status.OK;
            }
        } catch (StatusRuntimeException scripted) {
            status = scripted.getStatus();
        }
        call.close(status, new Metadata());
    }

    @Override
    public void close() {
        server.shutdownNow();
    }
}
