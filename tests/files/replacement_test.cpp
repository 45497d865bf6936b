// Replacing a file: attributes, durability, and what a killed process leaves.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <grp.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <cellray/error.hpp>
#include <csignal>

#include "edit/saving.hpp"
#include "output/sandbox.hpp"
#include "support/output_file.hpp"

namespace {

namespace fs = std::filesystem;

bool supportsTmpfile = true;
int fsyncErrorNumber = 0;
std::vector<std::string> systemCalls;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker requires these names.
extern "C" {
int __real_open(const char* path, int flags, mode_t mode);
int __real_fsync(int descriptor);
int __real_rename(const char* from, const char* to);

int __wrap_open(const char* path, int flags, mode_t mode) {
    if (supportsTmpfile || (flags & O_TMPFILE) != O_TMPFILE) return __real_open(path, flags, mode);
    errno = EOPNOTSUPP;
    return -1;
}

int __wrap_fsync(int descriptor) {
    const fs::path path = fs::read_symlink("/proc/self/fd/" + std::to_string(descriptor));
    systemCalls.push_back("fsync " + path.filename().string());
    if (fsyncErrorNumber == 0) return __real_fsync(descriptor);
    errno = fsyncErrorNumber;
    return -1;
}

int __wrap_rename(const char* from, const char* to) {
    systemCalls.push_back("rename " + fs::path(to).filename().string());
    return __real_rename(from, to);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace cellray {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

constexpr uid_t kOwner = 12345;
constexpr gid_t kGroup = 23456;

void replaceFile(const fs::path& file) {
    OutputFile output(file);
    output.write("new");
    output.commit();
}

/// Returns the owner, group and mode.
std::tuple<uid_t, gid_t, mode_t> getAttributes(const fs::path& file) {
    struct stat status {};
    EXPECT_EQ(::stat(file.c_str(), &status), 0);
    return {status.st_uid, status.st_gid, status.st_mode & ALLPERMS};
}

/// The parameter is whether the file system supports O_TMPFILE.
class Replacement : public testing::TestWithParam<bool> {
protected:
    Replacement() {
        supportsTmpfile = GetParam();
        systemCalls.clear();
        box.write("a.json", "old");
    }
    ~Replacement() override {
        supportsTmpfile = true;
        fsyncErrorNumber = 0;
    }

    test::Sandbox box;
    fs::path file = box / "a.json";
};

INSTANTIATE_TEST_SUITE_P(Tmpfile, Replacement, testing::Bool());

// GoogleTest runs a suite of this name first, before any thread has started.
using ReplacementDeathTest = Replacement;
INSTANTIATE_TEST_SUITE_P(Tmpfile, ReplacementDeathTest, testing::Bool());

TEST_P(Replacement, ChangesFilesOnlyOnCommit) {
    {
        OutputFile abandoned(file);
        abandoned.write("half");
        EXPECT_EQ(box.files().size(), GetParam() ? 1 : 2);
    }
    EXPECT_EQ(box.read("a.json"), "old");
    replaceFile(file);
    replaceFile(box / "b.json");
    EXPECT_EQ(box.read("a.json") + box.read("b.json"), "newnew");
    EXPECT_THAT(box.files(), ElementsAre("a.json", "b.json"));
}

TEST_P(ReplacementDeathTest, ASignalLeavesNoTemporaryFile) {
    const int signal = GetParam() ? SIGKILL : SIGTERM;
    const auto writeAndRaise = [&] {
        removeUnfinishedFilesOnSignals();
        OutputFile existing(file);
        OutputFile created(box / "b.json");
        existing.write("half");
        created.write("half");
        std::raise(signal);
    };
    EXPECT_EXIT(writeAndRaise(), testing::KilledBySignal(signal), "");
    EXPECT_THAT(box.files(), ElementsAre("a.json"));
    EXPECT_EQ(box.read("a.json"), "old");
}

TEST_P(Replacement, TheFileAndItsBackupKeepOwnerGroupAndMode) {
    if (::chown(file.c_str(), kOwner, kGroup) != 0) GTEST_SKIP() << "needs CAP_CHOWN";
    ASSERT_EQ(::chmod(file.c_str(), 02640), 0);
    EXPECT_EQ(edit::save({}, file), box / "a.json.bak");
    EXPECT_THAT(getAttributes(file), testing::FieldsAre(kOwner, kGroup, 02640));
    EXPECT_EQ(getAttributes(box / "a.json.bak"), getAttributes(file));
}

TEST_P(ReplacementDeathTest, AnUnprivilegedGroupMemberKeepsGroupAndMode) {
    if (::chown(file.c_str(), kOwner, kGroup) != 0) GTEST_SKIP() << "needs CAP_CHOWN";
    ASSERT_EQ(::chmod(file.c_str(), 0660), 0);
    fs::permissions(box / "..", fs::perms::all);
    fs::permissions(box / ".", fs::perms::all);
    const auto replaceAsMember = [&] {
        if (::setgroups(1, &kGroup) != 0 || ::setgid(kGroup + 1) != 0 || ::setuid(kOwner + 1) != 0) ::_exit(1);
        replaceFile(file);
        ::_exit(0);
    };
    EXPECT_EXIT(replaceAsMember(), testing::ExitedWithCode(0), "");
    EXPECT_THAT(getAttributes(file), testing::FieldsAre(kOwner + 1, kGroup, 0660));
}

TEST_P(Replacement, KeepsTheAccessControlList) {
    constexpr auto kNoId = static_cast<std::uint32_t>(ACL_UNDEFINED_ID);
    const struct {
        posix_acl_xattr_header header{POSIX_ACL_XATTR_VERSION};
        std::array<posix_acl_xattr_entry, 5> entries{{{ACL_USER_OBJ, 6, kNoId},
                                                      {ACL_USER, 6, kOwner},
                                                      {ACL_GROUP_OBJ, 0, kNoId},
                                                      {ACL_MASK, 6, kNoId},
                                                      {ACL_OTHER, 0, kNoId}}};
    } acl;
    const char* name = "system.posix_acl_access";
    if (::setxattr(file.c_str(), name, &acl, sizeof acl, 0) != 0) GTEST_SKIP() << "needs POSIX ACLs";
    replaceFile(file);
    std::string actual(sizeof acl, '\0');
    EXPECT_EQ(::getxattr(file.c_str(), name, actual.data(), actual.size()), sizeof acl);
    EXPECT_EQ(actual, std::string(reinterpret_cast<const char*>(&acl), sizeof acl));
}

TEST_P(Replacement, SyncsTheBackupAndItsDirectoryBeforeTheRename) {
    edit::save({}, file);
    EXPECT_THAT(systemCalls,
                ElementsAre("fsync a.json.bak", "fsync work", StartsWith("fsync"), "rename a.json"));
    EXPECT_EQ(box.read("a.json.bak"), "old");
}

TEST_P(Replacement, KeepsTheOriginalIfTheBackupCannotBeSynced) {
    fsyncErrorNumber = EIO;
    EXPECT_THROW(edit::save({}, file), RunError);
    EXPECT_THAT(box.files(), ElementsAre("a.json"));
    EXPECT_EQ(box.read("a.json"), "old");
}

}  // namespace
}  // namespace cellray
