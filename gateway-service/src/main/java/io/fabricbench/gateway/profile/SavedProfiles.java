package io.fabricbench.gateway.profile;

import io.fabricbench.experiment.profile.ProfileStore;
import io.fabricbench.gateway.access.Caller;
import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.gateway.problem.Refusal;
import io.fabricbench.protocol.v1.DeleteProfileRequest;
import io.fabricbench.protocol.v1.GetProfileRequest;
import io.fabricbench.protocol.v1.GetProfileResponse;
import io.fabricbench.protocol.v1.ListProfilesRequest;
import io.fabricbench.protocol.v1.ProfileInfo;
import io.fabricbench.protocol.v1.ProfileServiceGrpc;
import io.fabricbench.protocol.v1.ProfileServiceGrpc.ProfileServiceBlockingStub;
import io.fabricbench.protocol.v1.PutProfileRequest;
import io.fabricbench.protocol.v1.PutProfileResponse;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** The profiles that the results service keeps. */
@Component
public final class SavedProfiles {
    private final ProfileServiceBlockingStub results;

    SavedProfiles(Backend backend) {
        results = ProfileServiceGrpc.newBlockingStub(backend.results());
    }

    public ProfileStore forRequest() {
        return new ProfileLookups(this);
    }

    List<ProfileInfo> all() {
        return results.listProfiles(ListProfilesRequest.getDefaultInstance()).getProfilesList();
    }

    Optional<GetProfileResponse> find(String name) {
        return Backend.found(() ->
                results.getProfile(GetProfileRequest.newBuilder().setName(name).build()));
    }

    PutProfileResponse put(PutProfileRequest request) {
        try {
            return results.putProfile(request);
        } catch (StatusRuntimeException failure) {
            if (failure.getStatus().getCode() == Status.Code.ALREADY_EXISTS) {
                throw new Refusal(
                        HttpStatus.PRECONDITION_FAILED,
                        String.valueOf(failure.getStatus().getDescription()));
            }
            throw failure;
        }
    }

    void delete(String name, Caller caller) {
        results.deleteProfile(DeleteProfileRequest.newBuilder()
                .setName(name)
                .setCaller(caller.message())
                .build());
    }
}
