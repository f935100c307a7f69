package io.fabricbench.results;

import static io.fabricbench.results.Fixture.CALLS;
import static io.fabricbench.results.Fixture.newId;
import static io.fabricbench.results.Fixture.user;
import static io.fabricbench.testing.Statuses.assertStatus;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.protocol.v1.DeleteProfileRequest;
import io.fabricbench.protocol.v1.GetProfileRequest;
import io.fabricbench.protocol.v1.GetProfileResponse;
import io.fabricbench.protocol.v1.ListProfilesRequest;
import io.fabricbench.protocol.v1.ProfileInfo;
import io.fabricbench.protocol.v1.PutProfileRequest;
import io.fabricbench.protocol.v1.PutProfileResponse;
import io.fabricbench.results.link.UnusedFiles;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProfilesTest {
    private final String name = "Lab-" + newId();
    private final String respelled = name.toUpperCase(Locale.ROOT).replace('-', '_');

    @Test
    void aNameIsOneNameHoweverItIsSpelled() {
        assertThat(put(profile(name, "team-a").addTexts("old")).getCreated()).isTrue();
        assertThat(put(profile(respelled, "team-a").addTexts("new").addTexts("its base"))
                        .getCreated())
                .isFalse();

        assertThat(get(name).getTextsList()).containsExactly("new", "its base");
        assertThat(CALLS.profiles()
                        .listProfiles(ListProfilesRequest.getDefaultInstance())
                        .getProfilesList())
                .extracting(ProfileInfo::getName)
                .contains(respelled)
                .doesNotContain(name);
        assertStatus(
                Status.Code.ALREADY_EXISTS, () -> put(profile(name, "team-a").setOnlyIfNew(true)));
    }

    @Test
    void itBelongsToWhoeverSavedItFirst() {
        put(profile(name, "team-a").addTexts("theirs"));

        assertStatus(Status.Code.PERMISSION_DENIED, () -> put(profile(respelled, "team-b")))
                .hasMessageContaining("team-a");
        assertStatus(Status.Code.PERMISSION_DENIED, () -> delete("team-b"));
        assertThat(put(profile(name, "admin")).getProfile().getOwner()).isEqualTo("team-a");
        delete("team-a");
        assertStatus(Status.Code.NOT_FOUND, () -> get(name));
        assertThat(put(profile(name, "team-b")).getProfile().getOwner()).isEqualTo("team-b");
    }

    @Test
    void ofOwnersWhoRaceForANameOneGetsIt() {
        List<String> winners = IntStream.range(0, 8)
                .parallel()
                .mapToObj(number -> "team-" + number)
                .filter(owner -> {
                    try {
                        put(profile(name, owner).addTexts(owner));
                        return true;
                    } catch (StatusRuntimeException lost) {
                        assertThat(lost.getStatus().getCode()).isEqualTo(Status.Code.PERMISSION_DENIED);
                        return false;
                    }
                })
                .toList();

        assertThat(winners)
                .containsExactly(get(name).getProfile().getOwner())
                .isEqualTo(get(name).getTextsList());
    }

    @Test
    void keepsAFileForAsLongAsItNamesIt() {
        String first = CALLS.put(newId().getBytes(UTF_8)).getId();
        String second = CALLS.put(newId().getBytes(UTF_8)).getId();
        put(profile(name, "team-a").addTexts("both").addFileIds(first).addFileIds(second));

        assertStatus(
                Status.Code.FAILED_PRECONDITION,
                () -> put(profile(name, "team-a").addFileIds("sha256:none")));
        assertThat(get(name).getTextsList()).containsExactly("both");
        assertThat(lasting(first, second)).containsExactly(first, second);
        put(profile(name, "team-a").addFileIds(second));
        assertThat(lasting(first, second)).containsExactly(second);
        delete("team-a");
        assertThat(lasting(second)).isEmpty();
    }

    /** Those of the files that outlast the time for which an unused one is kept. */
    private static List<String> lasting(String... files) {
        for (String file : files) {
            Fixture.DATABASE.execute(
                    "update results.files set uploaded_at = now() - interval '1 year' where id = '" + file + "'");
        }
        Fixture.SERVICE.bean(UnusedFiles.class).run();
        return Stream.of(files)
                .filter(file -> Fixture.DATABASE.count("results.files where id = '" + file + "'") == 1)
                .toList();
    }

    private static PutProfileRequest.Builder profile(String name, String caller) {
        return PutProfileRequest.newBuilder().setName(name).setCaller(user(caller));
    }

    private static PutProfileResponse put(PutProfileRequest.Builder request) {
        return CALLS.profiles().putProfile(request.build());
    }

    private static GetProfileResponse get(String name) {
        return CALLS.profiles()
                .getProfile(GetProfileRequest.newBuilder().setName(name).build());
    }

    private void delete(String caller) {
        CALLS.profiles()
                .deleteProfile(DeleteProfileRequest.newBuilder()
                        .setName(respelled)
                        .setCaller(user(caller))
                        .build());
    }
}
