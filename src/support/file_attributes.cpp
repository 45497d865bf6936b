#include "support/file_attributes.hpp"

#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <vector>

namespace cellray {
namespace {

/// With an ACL, the mode's group bits are its mask, so the mode alone could grant the group more access.
void copyAcl(const std::filesystem::path& source, int descriptor) {
    constexpr const char* kAttributeName = "system.posix_acl_access";
    std::vector<char> acl(XATTR_SIZE_MAX);
    const ssize_t size = ::getxattr(source.c_str(), kAttributeName, acl.data(), acl.size());
    if (size > 0) {
        ::fsetxattr(descriptor, kAttributeName, acl.data(), size, 0);
    } else {
        ::fremovexattr(descriptor, kAttributeName);  // Inherited from the directory's default ACL.
    }
}

}  // namespace

void copyFileAttributes(const std::filesystem::path& source, int descriptor) {
    struct stat status {};
    if (::stat(source.c_str(), &status) != 0) return;
    // Separate calls: an unprivileged process can set a group that it belongs to, but no other owner.
    const bool groupCopied = ::fchown(descriptor, static_cast<uid_t>(-1), status.st_gid) == 0;
    const bool ownerCopied = ::fchown(descriptor, status.st_uid, static_cast<gid_t>(-1)) == 0;
    mode_t mode = status.st_mode & (ownerCopied && groupCopied ? ALLPERMS : ACCESSPERMS);
    // Members of a different group had only the permissions of "other".
    if (!groupCopied) mode &= ~mode_t{S_IRWXG} | (mode & S_IRWXO) << 3;
    copyAcl(source, descriptor);
    ::fchmod(descriptor, mode);
}

}  // namespace cellray
