package io.fabricbench.worker;

import io.fabricbench.protocol.environment.Variables;
import io.fabricbench.runtime.launch.ServiceLauncher;
import io.fabricbench.runtime.probe.ProbeServer;
import io.fabricbench.worker.lease.Heartbeats;
import io.fabricbench.worker.lease.Slots;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.OutputStream;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;

/** Starts a worker. */
@SpringBootConfiguration(proxyBeanMethods = false)
@ComponentScan
public class WorkerApplication {
    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler(WorkerApplication::haltOnError);
        ServiceLauncher.launch(builder().initializers(WorkerApplication::followParent), arguments);
    }

    public static SpringApplicationBuilder builder() {
        return ServiceLauncher.builder(WorkerApplication.class, "worker");
    }

    @Bean
    ProbeServer probes(Variables variables, Heartbeats heartbeats, Slots slots, PrometheusMeterRegistry meters) {
        return new ProbeServer(variables, 9192, () -> slots.isRunning() && heartbeats.answered(), meters);
    }

    /** A parent that holds our standard input open closes it by ending, however it ends. */
    private static void followParent(ConfigurableApplicationContext context) {
        if (!new Variables(context.getEnvironment()::getProperty).flag("FABRICBENCH_EXIT_WITH_STDIN")) {
            return;
        }
        Thread watcher = new Thread(WorkerApplication::exitAtEndOfInput, "parent");
        watcher.setDaemon(true);
        watcher.start();
    }

    private static void exitAtEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println("Standard input broke: " + e.getMessage());
        }
        System.exit(0);
    }

    /** A run that fills the heap can kill a thread that the worker needs. Dying whole gets its leases requeued. */
    private static void haltOnError(Thread thread, Throwable failure) {
        try {
            LoggerFactory.getLogger(WorkerApplication.class).error("Thread {} died", thread.getName(), failure);
        } finally {
            if (failure instanceof Error) {
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
