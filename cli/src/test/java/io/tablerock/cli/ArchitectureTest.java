package io.tablerock.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Keeps the dependencies pointing the way that {@code docs/architecture.md} says. Maven keeps the modules in order. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("io.tablerock");

    @Test
    void packagesFormNoCycles() {
        slices().matching("io.tablerock.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theProtocolTouchesNeitherSocketsNorDisk() {
        noClasses()
                .that()
                .resideInAPackage("io.tablerock.protocol..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net..", "java.nio.file..", "java.nio.channels..")
                .check(PRODUCT);
    }

    @Test
    void theEngineKnowsNoWireFormat() {
        classes()
                .that()
                .resideInAPackage("io.tablerock.engine..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.tablerock.engine..",
                        "io.tablerock.protocol.model",
                        "io.tablerock.protocol.filter",
                        "java..",
                        "org.rocksdb",
                        "org.slf4j",
                        "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void storesKnowNothingOfTables() {
        noClasses()
                .that()
                .resideInAnyPackage("io.tablerock.engine.store", "io.tablerock.engine.rocks", "io.tablerock.mongodb")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.tablerock.protocol..",
                        "io.tablerock.engine.codec",
                        "io.tablerock.engine.table",
                        "io.tablerock.engine.plan",
                        "io.tablerock.engine.query")
                .check(PRODUCT);
    }

    @Test
    void onlyTheWiringKnowsWhichStoreThereIs() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "io.tablerock.engine.rocks", "io.tablerock.engine.verify", "io.tablerock.server")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.rocksdb..", "io.tablerock.engine.rocks")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackage("io.tablerock.mongodb")
                .and()
                .doNotBelongToAnyOf(ServeCommand.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.mongodb..", "org.bson..", "io.tablerock.mongodb")
                .check(PRODUCT);
    }

    @Test
    void onlyTheTransportHandlesChannels() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.tablerock.server.transport")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.netty.channel..", "io.netty.buffer..", "io.netty.handler..")
                .check(PRODUCT);
    }

    @Test
    void everyPackageDeclaresItsNullness() {
        assertThat(PRODUCT.stream().map(type -> type.getPackage()).distinct())
                .isNotEmpty()
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
    }
}
