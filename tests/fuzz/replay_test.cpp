#include <QTest>

#include "core/disk/disk.hpp"
#include "tests/fuzz/targets.hpp"

using namespace loopgraph;
using namespace loopgraph::fuzz;

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void seedsAndWhatOnceFailedKeepThePromises_data() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < targets().size(); ++index)
            QTest::newRow(std::string(targets()[index].name).c_str()) << index;
    }

    void seedsAndWhatOnceFailedKeepThePromises() {
        QFETCH(std::size_t, index);
        const Target& target = targets()[index];
        int accepted = 0;
        for (const std::string& path : seedsOf(target)) {
            try {
                const std::string bytes = readBytes(path);
                accepted += target.tryInput(bytes);
                target.tryInput(bytes.substr(0, bytes.size() / 2));
            } catch (const std::exception& error) {
                QFAIL((path + ": " + error.what()).c_str());
            }
        }
        QVERIFY2(accepted > 0, "No seed gets past the reader.");
    }
};

QTEST_APPLESS_MAIN(ReplayTest)
#include "replay_test.moc"
