// Qt passes work between threads under locks that ThreadSanitizer cannot see, unless Qt itself is built with
// it. So these stand in front of Qt's own functions, and tell it of each handover. Qt 6.6 has other ones.

#include <QtGlobal>

#if (defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)) && \
    QT_VERSION < QT_VERSION_CHECK(6, 6, 0)

#include <utility>

#include <QCoreApplication>
#include <QThreadPool>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

namespace {

template <class... Arguments>
bool callQt(const char* symbol, Arguments... arguments) {
    return reinterpret_cast<bool (*)(Arguments...)>(dlsym(RTLD_NEXT, symbol))(arguments...);
}

class SanitizedTask final : public QRunnable {
public:
    SanitizedTask(QThreadPool* pool, std::function<void()> work) : pool_(pool), work_(std::move(work)) {}

    [[gnu::no_sanitize("thread")]] void run() override {
        __tsan_acquire(pool_);
        std::exchange(work_, {})();
        __tsan_release(pool_);
    }

private:
    QThreadPool* pool_;
    std::function<void()> work_;
};

class Receiver final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* object, QEvent* event) override {
        if (event->type() == QEvent::MetaCall) __tsan_acquire(object);
        return false;
    }
};

void watchQueuedCalls() {
    qApp->installEventFilter(new Receiver(qApp));
}

}  // namespace

Q_COREAPP_STARTUP_FUNCTION(watchQueuedCalls)

void QThreadPool::start(std::function<void()> work, int priority) {
    auto* task = new SanitizedTask(this, std::move(work));
    __tsan_release(this);
    start(task, priority);
}

bool QThreadPool::waitForDone(int milliseconds) {
    const bool isDone = callQt("_ZN11QThreadPool11waitForDoneEi", this, milliseconds);
    __tsan_acquire(this);
    return isDone;
}

bool QMetaObject::invokeMethodImpl(QObject* object, QtPrivate::QSlotObjectBase* slot, Qt::ConnectionType type,
                                   void* result) {
    slot->ref();  // For good: Qt would free it on whichever thread is last, by a count that is unseen too.
    __tsan_release(object);
    return callQt(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
        object, slot, type, result);
}

#endif
