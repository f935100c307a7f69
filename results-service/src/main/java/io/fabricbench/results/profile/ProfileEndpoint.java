package io.fabricbench.results.profile;

import static io.fabricbench.runtime.grpc.Replies.reply;

import io.fabricbench.protocol.v1.DeleteProfileRequest;
import io.fabricbench.protocol.v1.DeleteProfileResponse;
import io.fabricbench.protocol.v1.GetProfileRequest;
import io.fabricbench.protocol.v1.GetProfileResponse;
import io.fabricbench.protocol.v1.ListProfilesRequest;
import io.fabricbench.protocol.v1.ListProfilesResponse;
import io.fabricbench.protocol.v1.ProfileServiceGrpc;
import io.fabricbench.protocol.v1.PutProfileRequest;
import io.fabricbench.protocol.v1.PutProfileResponse;
import io.grpc.stub.StreamObserver;
import org.springframework.stereotype.Component;

/** Serves {@code ProfileService}. */
@Component
class ProfileEndpoint extends ProfileServiceGrpc.ProfileServiceImplBase {
    private final StoredProfiles profiles;
    private final ProfileStorage storage;

    ProfileEndpoint(StoredProfiles profiles, ProfileStorage storage) {
        this.profiles = profiles;
        this.storage = storage;
    }

    @Override
    public void putProfile(PutProfileRequest request, StreamObserver<PutProfileResponse> call) {
        reply(call, storage.put(request));
    }

    @Override
    public void getProfile(GetProfileRequest request, StreamObserver<GetProfileResponse> call) {
        reply(call, storage.get(request.getName()));
    }

    @Override
    public void listProfiles(ListProfilesRequest request, StreamObserver<ListProfilesResponse> call) {
        ListProfilesResponse.Builder all = ListProfilesResponse.newBuilder();
        profiles.findAllByOrderByFoldedName().forEach(profile -> all.addProfiles(profile.toMessage()));
        reply(call, all.build());
    }

    @Override
    public void deleteProfile(DeleteProfileRequest request, StreamObserver<DeleteProfileResponse> call) {
        reply(call, storage.delete(request.getName(), request.getCaller()));
    }
}
