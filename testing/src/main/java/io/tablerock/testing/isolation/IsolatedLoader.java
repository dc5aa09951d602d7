package io.tablerock.testing.isolation;

import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the server and its libraries from a folder inside this jar, and nothing from the user's class path. So the
 * user's own Netty, Jackson or RocksDB never meets the server's. Renaming packages would not do, since RocksDB's native
 * code finds its classes by name. A native library belongs to one class loader, so all servers share this one.
 */
public final class IsolatedLoader extends URLClassLoader {
    private static final String FOLDER = "META-INF/tablerock/";
    private static final String BACKEND = "io.tablerock.testing.isolation.ServerBackend";

    private static @Nullable IsolatedLoader instance;

    static {
        registerAsParallelCapable();
    }

    private IsolatedLoader(URL... roots) {
        super("tablerock", roots, getPlatformClassLoader());
    }

    /** Starts a server. Throws {@link IllegalArgumentException} if it cannot have the port. */
    public static Backend startBackend(int port) {
        Thread caller = Thread.currentThread();
        ClassLoader usual = caller.getContextClassLoader();
        // The server's threads inherit this, and libraries look for their settings through it.
        caller.setContextClassLoader(instance());
        try {
            return Class.forName(BACKEND, true, instance())
                    .asSubclass(Backend.class)
                    .getConstructor(int.class)
                    .newInstance(port);
        } catch (ReflectiveOperationException failure) {
            throw failure.getCause() instanceof RuntimeException refusal
                    ? refusal
                    : new IllegalStateException("cannot start Tablerock", failure);
        } finally {
            caller.setContextClassLoader(usual);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return name.equals(Backend.class.getName()) ? Backend.class : super.loadClass(name, resolve);
    }

    /** If this finds nothing usable, RocksDB goes on to make a copy for this run in the temp folder. */
    @Override
    protected @Nullable String findLibrary(String name) {
        return Stream.of(".so", ".jnilib", ".dll")
                .map(extension -> findResource("lib" + name + extension))
                .filter(Objects::nonNull)
                .findFirst()
                .flatMap(NativeCache::fileOf)
                .map(Path::toString)
                .orElse(null);
    }

    private static synchronized IsolatedLoader instance() {
        if (instance == null) {
            URL libraries =
                    Objects.requireNonNull(IsolatedLoader.class.getResource("/" + FOLDER), "the jar has no " + FOLDER);
            // The second root is the jar's own, for the backend.
            String jar = libraries.toString().substring(0, libraries.toString().lastIndexOf(FOLDER));
            try {
                instance = new IsolatedLoader(libraries, URI.create(jar).toURL());
            } catch (MalformedURLException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
        return instance;
    }
}
