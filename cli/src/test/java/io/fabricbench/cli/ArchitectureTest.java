package io.fabricbench.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "io.fabricbench.cli", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
    @ArchTest
    static final ArchRule LOADS_NO_SPRING =
            noClasses().should().dependOnClassesThat().resideInAPackage("org.springframework..");

    @ArchTest
    static final ArchRule LOCAL_COMMANDS_NEED_NO_SERVER = noClasses()
            .that()
            .resideInAnyPackage("..local..", "..output..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("..remote..", "..serve..", "java.net..");
}
