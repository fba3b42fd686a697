#include "app/commands.h"
#include "app/console.h"
#include "core/base/problem.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    try {
        cutpoint::runCommand(QCoreApplication::arguments());
    } catch (...) {
        cutpoint::printError(cutpoint::currentProblem().message());
        return 2;
    }
    return 0;
}
