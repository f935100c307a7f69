package io.fabricbench.gateway.submission;

import io.fabricbench.emulator.Emulator;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.plan.Plan;
import io.fabricbench.experiment.plan.PlannedRun;
import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.gateway.experiment.ExperimentSummary;
import io.fabricbench.gateway.result.RunLabel;
import io.fabricbench.protocol.connection.Upload;
import io.fabricbench.protocol.hash.Sha256;
import io.fabricbench.protocol.release.Release;
import io.fabricbench.protocol.v1.ExperimentServiceGrpc;
import io.fabricbench.protocol.v1.ExperimentServiceGrpc.ExperimentServiceStub;
import io.fabricbench.protocol.v1.ExperimentSource;
import io.fabricbench.protocol.v1.NewRun;
import io.fabricbench.protocol.v1.NewRuns;
import io.fabricbench.protocol.v1.SubmitHeader;
import io.fabricbench.protocol.v1.SubmitRequest;
import io.fabricbench.protocol.v1.SubmitResponse;
import io.fabricbench.protocol.v1.TaskKind;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Streams the runs of a valid experiment to the scheduler, which commits all of them or none. */
@Component
public final class Submissions {
    private static final int CHARACTERS_A_MESSAGE = 512 << 10;

    private final Planning planning;
    private final ExperimentServiceStub scheduler;

    Submissions(Planning planning, Backend backend) {
        this.planning = planning;
        this.scheduler = ExperimentServiceGrpc.newStub(backend.scheduler());
    }

    /** Returns once the experiment is stored. An empty {@code idempotencyKey} is none. */
    public ExperimentSummary submit(String text, String owner, String idempotencyKey) {
        Plan plan = planning.plan(text);
        SubmitResponse response;
        try (Upload<SubmitRequest, SubmitResponse> upload = Upload.start(scheduler::submit)) {
            upload.send(SubmitRequest.newBuilder()
                    .setHeader(header(plan, text).setOwner(owner).setIdempotencyKey(idempotencyKey))
                    .build());
            sendRuns(plan, upload);
            response = upload.finish();
        }
        return ExperimentSummary.of(response.getExperiment());
    }

    private static SubmitHeader.Builder header(Plan plan, String text) {
        return SubmitHeader.newBuilder()
                .setKind(TaskKind.TASK_KIND_RUN)
                .setName(plan.name())
                .setDescription(Objects.toString(plan.description(), ""))
                .addAllTags(plan.tags())
                .setSource(ExperimentSource.newBuilder()
                        .setText(text)
                        .setDetailsJson(Json.text(Map.of("parameter_paths", plan.parameterPaths())))
                        .addAllFileIds(plan.files()))
                .setRequestHash(Sha256.of(text))
                .setRelease(Release.CURRENT)
                .setModelVersion(Emulator.MODEL_VERSION)
                .setRunCount(plan.size());
    }

    private static void sendRuns(Plan plan, Upload<SubmitRequest, SubmitResponse> upload) {
        NewRuns.Builder runs = NewRuns.newBuilder();
        int characters = 0;
        for (PlannedRun run : plan) {
            String spec = run.canonicalJson();
            String label = RunLabel.of(run).json();
            runs.addRuns(NewRun.newBuilder().setSpecJson(spec).setLabelJson(label));
            characters += spec.length() + label.length();
            if (characters >= CHARACTERS_A_MESSAGE || run.index() == plan.size() - 1) {
                upload.send(SubmitRequest.newBuilder().setRuns(runs).build());
                runs.clear();
                characters = 0;
            }
        }
    }
}
