from memvet.folder.page_writer import follow, queue, queue_page, reconfigured

__all__ = ["follow", "queue", "queue_page", "reconfigured"]
