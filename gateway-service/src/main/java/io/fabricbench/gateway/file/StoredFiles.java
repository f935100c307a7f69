package io.fabricbench.gateway.file;

import com.google.protobuf.ByteString;
import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.protocol.connection.Download;
import io.fabricbench.protocol.connection.Upload;
import io.fabricbench.protocol.v1.FileInfo;
import io.fabricbench.protocol.v1.FileServiceGrpc;
import io.fabricbench.protocol.v1.FileServiceGrpc.FileServiceBlockingStub;
import io.fabricbench.protocol.v1.FileServiceGrpc.FileServiceStub;
import io.fabricbench.protocol.v1.GetFileRequest;
import io.fabricbench.protocol.v1.GetFileResponse;
import io.fabricbench.protocol.v1.PutFileRequest;
import io.fabricbench.protocol.v1.PutFileResponse;
import io.fabricbench.protocol.v1.StatFileRequest;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

@Component
public final class StoredFiles {
    private static final int CHUNK_BYTES = 256 << 10;

    private final FileServiceBlockingStub blocking;
    private final FileServiceStub streaming;

    StoredFiles(Backend backend) {
        blocking = FileServiceGrpc.newBlockingStub(backend.results());
        streaming = FileServiceGrpc.newStub(backend.results());
    }

    FileInfo put(InputStream bytes) throws IOException {
        // The pace is the uploader's, who may be on a slow line.
        FileServiceStub patient = streaming.withDeadlineAfter(2, TimeUnit.HOURS);
        try (Upload<PutFileRequest, PutFileResponse> upload = Upload.start(patient::putFile)) {
            for (byte[] chunk = bytes.readNBytes(CHUNK_BYTES);
                    chunk.length > 0;
                    chunk = bytes.readNBytes(CHUNK_BYTES)) {
                upload.send(PutFileRequest.newBuilder()
                        .setChunk(ByteString.copyFrom(chunk))
                        .build());
            }
            return upload.finish().getFile();
        }
    }

    /** Empty if there is no such file. */
    public OptionalLong size(String id) {
        try {
            return OptionalLong.of(
                    blocking.statFile(StatFileRequest.newBuilder().setId(id).build())
                            .getFile()
                            .getSizeBytes());
        } catch (StatusRuntimeException failure) {
            if (failure.getStatus().getCode() == Status.Code.NOT_FOUND) {
                return OptionalLong.empty();
            }
            throw failure;
        }
    }

    /** Holds the whole file in memory, so it is for small ones. */
    public InputStream open(String id) {
        ByteString whole = ByteString.EMPTY;
        try (Download<GetFileResponse> chunks = new Download<>(
                () -> blocking.getFile(GetFileRequest.newBuilder().setId(id).build()))) {
            while (chunks.hasNext()) {
                whole = whole.concat(chunks.next().getChunk());
            }
        }
        return whole.newInput();
    }
}
