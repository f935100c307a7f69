package io.fabricbench.experiment.file;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.document.UserText;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Files on this machine, found relative to the document that names them. Each is hashed once. */
public final class LocalFiles implements FileResolver {
    private final Path directory;
    private final Map<Path, String> ids = new ConcurrentHashMap<>();
    private final Map<String, Path> paths = new ConcurrentHashMap<>();

    /** The temporary archives that stand for folders. */
    private final Map<String, Path> archives = new ConcurrentHashMap<>();

    public LocalFiles(Path directory) {
        this.directory = directory;
    }

    /** The files that the document at this path names. */
    public static LocalFiles beside(Path document) {
        return new LocalFiles(document.resolveSibling(""));
    }

    /** A file's text, of which at most one character more than the limit is read. The file may be a pipe. */
    public static String read(Path path, int limit) {
        try (InputStream in = stream(path)) {
            return UserText.read(in, limit);
        } catch (IOException e) {
            throw new BadInput("cannot read " + path + ": " + reason(path, e));
        }
    }

    /** Opens a file that may be a pipe. On Java 17, the stream of {@link Files#newInputStream} tries to seek in one. */
    public static InputStream stream(Path path) throws IOException {
        // This throws the exceptions that reason() tells apart.
        path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
        return new FileInputStream(path.toFile());
    }

    /** Explains why a name cannot be a path. Java can name only files whose characters are in the locale's encoding. */
    public static String invalidPath(String name) {
        return Names.quoted(name)
                + (name.chars().allMatch(c -> c < 128)
                        ? " is not a path"
                        : " has characters that this locale cannot put in a file's name; set LC_ALL to a UTF-8 locale, or rename the file");
    }

    /** Why a file could not be opened, in words. */
    public static String reason(Path path, IOException e) {
        if (e instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission is denied";
        }
        return Files.isDirectory(path)
                ? "it is a folder"
                : e instanceof FileSystemException refused && refused.getReason() != null
                        ? refused.getReason().toLowerCase(Locale.ROOT)
                        : String.valueOf(e.getMessage());
    }

    @Override
    public String resolve(String reference, @Nullable String namedIn) {
        if (paths.containsKey(reference)) {
            return reference;
        }
        if (FileIds.isId(reference)) {
            throw new BadInput("an id names a file on a server; give the file's path to use it here");
        }
        try {
            Path path = namedIn == null
                    ? directory.resolve(reference)
                    : path(namedIn).resolveSibling(reference);
            return ids.computeIfAbsent(path, this::identify);
        } catch (InvalidPathException e) {
            throw new BadInput(invalidPath(reference));
        }
    }

    @Override
    public String reference(String id) {
        return path(id).toAbsolutePath().toString();
    }

    /** Where a resolved file is. */
    public Path path(String id) {
        return Objects.requireNonNull(paths.get(id), id);
    }

    @Override
    public InputStream open(String id) throws IOException {
        return Files.newInputStream(contents(id));
    }

    public long size(String id) throws IOException {
        return Files.size(contents(id));
    }

    private Path contents(String id) {
        return archives.getOrDefault(id, path(id));
    }

    @Override
    public String name(String id) {
        return path(id).normalize().toString();
    }

    /** A folder of Chakra traces is read as an archive of them. */
    private String identify(Path path) {
        try {
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                Path archive = TraceFolder.pack(path)
                        .orElseThrow(() -> new BadInput("cannot read " + path
                                + ": it is not an ordinary file, nor a folder of Chakra traces named NAME.RANK.et"));
                String id = register(path, archive);
                archives.putIfAbsent(id, archive);
                return id;
            }
            return register(path, path);
        } catch (IOException e) {
            throw new BadInput("cannot read " + path + ": " + reason(path, e));
        }
    }

    private String register(Path path, Path contents) throws IOException {
        try (InputStream in = Files.newInputStream(contents)) {
            String id = FileIds.of(in);
            paths.putIfAbsent(id, path);
            return id;
        }
    }
}
