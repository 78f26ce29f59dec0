package dev.halom.operations.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halom.formats.config.Settings;
import dev.halom.formats.util.HalomException;
import dev.halom.memory.learn.ByteStore;
import dev.halom.platform.storage.Folders;
import dev.halom.platform.storage.RocksBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteOptions;

/** A store in a private temporary folder, for state that may not fit the heap. Closing it, or Ctrl-C, deletes it. */
final class ScratchStore implements ByteStore, AutoCloseable {
    private final Path folder;
    private final Thread cleaning;
    private final Options options;
    private final WriteOptions unlogged;
    private final RocksDB db;

    ScratchStore(Settings settings) {
        RocksBudget budget = RocksBudget.shared(settings);
        options = new Options().setCreateIfMissing(true);
        unlogged = new WriteOptions().setDisableWAL(true);
        budget.apply(options, new BlockBasedTableConfig());
        try {
            folder = Files.createTempDirectory("halom-fold");
            cleaning = new Thread(() -> Folders.delete(folder));
            Runtime.getRuntime().addShutdownHook(cleaning);
            db = RocksDB.open(options, folder.toString());
        } catch (IOException | RocksDBException e) {
            throw failed(e);
        }
    }

    @Override
    public byte @Nullable [] get(String key) {
        try {
            return db.get(key.getBytes(UTF_8));
        } catch (RocksDBException e) {
            throw failed(e);
        }
    }

    @Override
    public void put(String key, byte @Nullable [] value) {
        try {
            if (value == null) {
                db.delete(unlogged, key.getBytes(UTF_8));
            } else {
                db.put(unlogged, key.getBytes(UTF_8), value);
            }
        } catch (RocksDBException e) {
            throw failed(e);
        }
    }

    @Override
    public void scan(String prefix, String from, BiPredicate<String, byte[]> visitor) {
        try (RocksIterator entries = db.newIterator()) {
            for (entries.seek(from.getBytes(UTF_8)); entries.isValid(); entries.next()) {
                String key = new String(entries.key(), UTF_8);
                if (!key.startsWith(prefix) || !visitor.test(key, entries.value())) {
                    return;
                }
            }
            entries.status();
        } catch (RocksDBException e) {
            throw failed(e);
        }
    }

    private static HalomException failed(Exception cause) {
        return new HalomException(
                "a fold needs room in %s: %s. Choose another folder with HALOM_JAVA_OPTS=-Djava.io.tmpdir=FOLDER"
                        .formatted(System.getProperty("java.io.tmpdir"), HalomException.rootMessage(cause)),
                cause);
    }

    @Override
    public void close() {
        db.close();
        unlogged.close();
        options.close();
        Folders.delete(folder);
        Runtime.getRuntime().removeShutdownHook(cleaning);
    }
}
