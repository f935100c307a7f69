package io.fabricbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
    @ParameterizedTest
    @CsvSource({"sub, submit", "run --thr, --threads", "tokens rev, revoke", "examples bus-w, bus-width"})
    void bashCompletesWhatIsTyped(String typed, String offered, @TempDir Path folder) throws IOException {
        Path script = Files.writeString(
                folder.resolve("complete.sh"), Call.of("completion").out() + """
                COMP_LINE="fabricbench $1"
                COMP_WORDS=($COMP_LINE)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_fabricbench
                echo "${COMPREPLY[@]}"
                """);

        Process bash = new ProcessBuilder("bash", script.toString(), typed).start();

        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo(offered);
    }

    @Test
    void anotherShellIsRefused() {
        Call call = Call.of("completion", "fish");

        assertThat(call.code()).isEqualTo(2);
        assertThat(call.err()).contains("bash and zsh", "`fish`");
    }
}
